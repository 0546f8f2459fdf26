import { monthlyCost, type CostKind } from '../../analysis/cost';
import { breakdownOf, costNotes, describeCost, type CostRow } from '../../analysis/cost-words';
import type { Design } from '../../model/design';
import { blocks, bold, bullets, code, table, text } from './syntax';

const PREFIXES: Partial<Record<CostKind, string>> = {
  disks: 'Disks: ',
  balancers: 'Load balancer: ',
  traffic: 'Traffic: ',
};

const cellsOf = ({ kind, what, machine, disk, isTypeAssumed, region, count, price }: CostRow) => [
  `${PREFIXES[kind] ?? ''}${text(what)}`,
  machine === undefined ? text(disk ?? '') : `${code(machine)}${isTypeAssumed ? ' (assumed)' : ''}`,
  region === undefined ? (kind === 'traffic' ? '' : 'unknown') : code(region),
  count,
  ...('reason' in price ? ['', `${bold('unpriced')}: ${text(price.reason)}`] : [text(price.each), text(price.monthly)]),
];

export function costSection(design: Design): string {
  const cost = monthlyCost(design);
  if (!cost.currency) return 'Custom sites have no price list, so every machine is unpriced.';
  const { groups, total } = breakdownOf(cost);
  const rows = groups.flatMap((group) => group.rows.map(cellsOf));
  const head = ['What', 'Type', 'Region', 'Count', 'Each', 'A month'];
  return blocks(
    `The estimate: ${bold(text(describeCost(cost)))}.`,
    rows.length > 0 && table(head, [...rows, [bold('Total'), '', '', '', '', bold(text(total))]], [3, 4, 5]),
    bullets(costNotes(cost).map(text)),
  );
}
