// A picture for Markdown that is pasted, and so has no files beside it. GitHub and GitLab draw Mermaid, and drop an
// image that is held in the text.
import { clusterOf } from '../../cluster/cluster';
import type { Group } from '../../cluster/groups';
import type { Design } from '../../model/design';
import { groupBy } from '../../model/group-by';
import { evenShares, isManaged, sum } from '../../model/queries';
import { formatNumber, plural } from '../../model/words';

/** All but letters and digits are written as Mermaid's entity codes, so no name is taken for syntax, HTML or Markdown. */
const label = (lines: string[]) =>
  `["${lines.map((line) => line.replace(/[^\p{L}\p{N} ×-]/gu, (mark) => `#${mark.codePointAt(0)};`)).join('<br>')}"]`;

function machineLines(shares: { group: Group; count: number }[]): string[] {
  const byRole = groupBy(shares, ({ group }) => group.node?.roles.toSorted().join(' + ') ?? 'worker');
  return [...byRole].map(([role, alike]) => {
    const count = sum(alike.map((share) => share.count));
    return role === 'worker' ? plural(count, role) : `${formatNumber(count)} × ${role}`;
  });
}

/** Each region with its zones, and the machines in each. */
export function mermaidOf(design: Design): string {
  const shares = clusterOf(design)
    .groups.flatMap((group) =>
      evenShares(group.count, group.zones.length > 0 ? group.zones : ['']).map(([zone, count]) => ({
        group,
        zone,
        count,
      })),
    )
    .filter(({ count }) => count > 0);
  const inZone = groupBy(shares, ({ zone }) => zone);
  const box = (id: string, title: string, zone = title) =>
    `${id}${label([title, ...machineLines(inZone.get(zone) ?? [])])}`;
  const regions = design.regions.flatMap(({ id, zones }, region) => [
    `  subgraph r${region}${label([id])}`,
    '    direction LR',
    // Unseen links keep the zones in a row, in their order.
    `    ${zones.map((zone, index) => box(`r${region}z${index}`, zone.id)).join(' ~~~ ')}`,
    '  end',
  ]);
  const row = [
    ...(isManaged(design) ? [`managed${label(['Managed control plane'])}`] : []),
    ...design.regions.map((_, region) => `r${region}`),
    ...(inZone.has('') ? [box('unplaced', 'Zone unknown', '')] : []),
  ];
  return ['flowchart LR', ...regions, `  ${row.join(' ~~~ ')}`].join('\n');
}
