import { COST_KINDS, monthlyCost, type Cost, type CostKind } from '../../analysis/cost';
import {
  breakdownOf,
  COST_KIND_NAMES,
  describeTrafficRate,
  describeUnpriced,
  formatMoney,
} from '../../analysis/cost-words';
import { priceList } from '../../catalog/prices';
import type { Design } from '../../model/design';
import { unique } from '../../model/queries';
import { capitalised } from '../../model/words';
import { compareCost } from '../suggest/against';
import { rowOf, type Cell, type Row, type Section } from './rows';

const NO_PRICES: Cell = { text: 'No prices' };

/** A machine that is not drawn, or is in no known region, brings a disk and perhaps more, which no line counts. */
function mayHaveMore({ provider, byKind, unpriced }: Cost, kind: CostKind): boolean {
  const { disks, nat, balancer } = priceList(provider) ?? {};
  const billed: Partial<Record<CostKind, unknown>> = { disks, nat, balancers: !byKind['control-plane'] && balancer };
  return !!billed[kind] && unpriced.some((item) => item.kind === 'machines' && item.region === undefined);
}

function partCell(cost: Cost, kind: CostKind): Cell {
  if (!cost.currency) return NO_PRICES;
  if (kind === 'traffic' && cost.trafficGB === undefined) {
    const rate = describeTrafficRate(cost);
    return { text: 'Not counted', tone: 'warning', note: rate && `Would be ${rate}` };
  }
  const group = breakdownOf(cost).groups.find((each) => each.kind === kind);
  const isOpen = mayHaveMore(cost, kind);
  if (!group && isOpen) return { text: 'Unpriced', note: 'Not every machine has a known region' };
  if (!group) return { text: kind === 'disks' && !priceList(cost.provider)?.disks ? 'With the machines' : 'None' };
  const sums = group.rows.flatMap(({ what, count, price }) =>
    'reason' in price ? `Unpriced: ${price.reason}` : kind === 'traffic' ? `${what}: ${count} × ${price.each}` : [],
  );
  const isAssumed = group.rows.some(({ isTypeAssumed }) => isTypeAssumed);
  const note = [...unique(sums), ...(isAssumed ? ['On assumed types'] : [])].join('\n');
  const isFloor = isOpen && group.rows.every(({ price }) => 'monthly' in price);
  return { text: isFloor ? `At least ${group.subtotal}` : capitalised(group.subtotal), note: note || undefined };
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
