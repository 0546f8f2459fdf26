// What a card says of its machines: their type, and the size of each worker.
import { clusterOf } from '../cluster/cluster';
import type { Group } from '../cluster/groups';
import { perDesign } from '../cluster/per-design';
import { knownType, nominalSize, sizeOf } from '../cluster/size';
import { UNITS, type Resource } from '../model/capacity';
import type { Design } from '../model/design';
import { groupBy } from '../model/group-by';
import { unique } from '../model/queries';
import { formatNumber } from '../model/words';
import { nodeItemId, workersItemId, type Hardware, type Item } from './items';
import { joinNotes } from './words';

const idsOf = ({ node, pool, zones, host }: Group): string[] =>
  node
    ? [nodeItemId(node.name)]
    : (zones.length > 0 ? zones : [undefined]).map((zone) => workersItemId(pool.name, { zone, host }));

const groupsOnCard = perDesign((design) => groupBy(clusterOf(design).groups, idsOf));

function amounts(design: Design, groups: Group[], resource: Resource): string | undefined {
  const each = groups.map((group) => nominalSize(design, group)[resource] ?? sizeOf(design, group)[resource]);
  if (!each.every((amount) => amount !== undefined) || !each.some(Boolean)) return undefined;
  const ends = unique(
    [Math.min(...each), Math.max(...each)].map((amount) => formatNumber(Math.round(amount * 10) / 10)),
  );
  return `${ends.join('–')} ${UNITS[resource][ends.at(-1) === '1' ? 0 : 1]}`;
}

export function hardwareOf(design: Design, item: Item): Hardware {
  const groups = groupsOnCard(design).get(item.id) ?? [];
  const types = unique(groups.map(knownType));
  const type = types.includes(undefined) ? '' : types.length > 1 ? `${types.length} types` : (types[0] ?? '');
  if (item.kind !== 'workers' && type) return { type, size: '' };
  const [cpu, memory, gpus] = (['cpu', 'memoryGiB', 'gpus'] as const).map((resource) =>
    amounts(design, groups, resource),
  );
  // An import names a pool after its type where nothing else names it.
  const isItsName = item.kind === 'workers' && item.pool.name === type;
  return { type: isItsName ? '' : type, size: joinNotes([cpu, memory, gpus]) };
}
