import { COST_KINDS, monthlyCost, type Cost, type CostKind } from '../../analysis/cost';
import {
  breakdownOf,
  COST_KIND_NAMES,
  describeTrafficRate,
  describeUnpriced,
  formatMoney,
} from '../../analysis/cost-words';
import type { Design } from '../../model/design';
import { unique } from '../../model/queries';
import { capitalised } from '../../model/words';
import { compareCost } from '../suggest/against';
import { rowOf, type Cell, type Row, type Section } from './rows';

const NO_PRICES: Cell = { text: 'No prices' };

function partCell(cost: Cost, kind: CostKind): Cell {
  if (!cost.currency) return NO_PRICES;
  if (kind === 'traffic' && cost.trafficGB === undefined) {
    const rate = describeTrafficRate(cost);
    return { text: 'Not counted', tone: 'warning', note: rate && `Would be ${rate}` };
  }
  const group = breakdownOf(cost).groups.find((each) => each.kind === kind);
  if (!group) return { text: kind === 'disks' && cost.byKind.machines > 0 ? 'With the machines' : 'None' };
  const sums = group.rows.flatMap(({ what, count, price }) =>
    'reason' in price ? `Unpriced: ${price.reason}` : kind === 'traffic' ? `${what}: ${count} × ${price.each}` : [],
  );
  const isAssumed = group.rows.some(({ isTypeAssumed }) => isTypeAssumed);
  const note = [...unique(sums), ...(isAssumed ? ['On assumed types'] : [])].join('\n');
  return { text: capitalised(group.subtotal), note: note || undefined };
}

function totalCell(cost: Cost): Cell {
  if (!cost.currency) return NO_PRICES;
  const missing = describeUnpriced(cost);
  return { text: capitalised(breakdownOf(cost).total), note: missing && capitalised(missing) };
}

function changeCell(first: Design, design: Design): Cell {
  const { change = 'cannot be compared', drawback } = compareCost(first, design) ?? {};
  const [was, is] = [monthlyCost(first), monthlyCost(design)];
  const isExact = was.currency === is.currency && was.unpriced.length + is.unpriced.length === 0;
  if (!is.currency || !isExact) return { text: capitalised(change) };
  if (is.total === was.total) return { text: 'The same' };
  const amount = formatMoney(Math.abs(is.total - was.total), is.currency, 2);
  return { text: `${amount} ${is.total > was.total ? 'more' : 'less'}`, note: drawback && `But ${drawback}` };
}

export function costSection(designs: Design[]): Section {
  const costs = designs.map((design) => monthlyCost(design));
  const has = (kind: CostKind) =>
    kind === 'traffic' ||
    costs.some(({ priced, unpriced }) => [...priced, ...unpriced].some((item) => item.kind === kind));
  const title = 'Cost a month';
  if (costs.every(({ currency }) => !currency)) return { title, rows: [rowOf('Total', costs.map(totalCell))] };

  const before = costs[0]?.trafficGB === undefined ? ', before traffic' : '';
  const parts = COST_KINDS.filter(has).map((kind) =>
    rowOf(
      COST_KIND_NAMES[kind],
      costs.map((cost) => partCell(cost, kind)),
    ),
  );
  const against: Row = {
    label: `Against A${before}`,
    cells: designs.map((design, index) => ({
      ...(index > 0 && designs[0] ? changeCell(designs[0], design) : { text: '' }),
      differs: false,
    })),
  };
  return { title, rows: [...parts, { ...rowOf(`Total${before}`, costs.map(totalCell)), isTotal: true }, against] };
}
