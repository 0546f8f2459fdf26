import { toLink } from '@core/codec/link';
import { load } from '@core/codec/load';
import { loadLink } from '@core/codec/load-link';
import { printYaml } from '@core/codec/yaml/print';
import { exportTerraform } from '@core/export/folder';
import type { Design } from '@core/model/design';
import { check } from '@core/rules/check';
import { must, sized } from '../designs';
import type { Task } from '../measure';
import type { Row, Suite } from '../row';
import { tenfold } from '../tenfold';

const regions = ['eu-west-1', 'eu-west-2', 'eu-west-3'];
/** Ten times this is near the limits of a design. */
const scaled = (times: number) => sized({ regions, nodes: 45 * times, pools: 90 * times, workers: 900 * times });

// A copy of a design has nothing cached for it.
const STAGES: Record<string, (design: Design) => Task> = {
  load(design) {
    const text = printYaml(design);
    return async () => must(await load(text));
  },
  analyse: (design) => () => check({ ...design }),
  export: (design) => () => {
    const { rating } = exportTerraform({ ...design }, 'machines');
    if (rating.kind === 'cannot') throw new Error(rating.reason);
  },
  link: (design) => async () => must(await loadLink(toLink(design))),
};

export const scaling: Suite = async () => {
  const rows: Row[] = [];
  const of = '45 nodes, 90 pools';
  for (const [stage, taskFor] of Object.entries(STAGES)) {
    rows.push(...(await tenfold(`Ten times the design: ${stage}`, taskFor(scaled(10)), taskFor(scaled(1)), of)));
  }
  return rows;
};
