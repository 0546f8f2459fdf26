import { clusterOf } from '../cluster/cluster';
import type { Design } from '../model/design';
import type { HostItem, Item } from './items';
import { shortener } from './short-names';

const hostItemId = (name: string, zone: string | undefined) => `host\n${name}\n${zone ?? ''}`;

/** One for each host, and one more wherever else its machines are drawn. */
export function hostItemsOf(design: Design, items: readonly Item[]): HostItem[] {
  const known = [...clusterOf(design).hostZones].flatMap(([host, zone]) => (host ? { host, zone } : []));
  const shorten = shortener(known.map(({ host }) => host));
  const hosts = new Map<string, HostItem>();
  for (const { host: name, zone } of [...known, ...items]) {
    if (name === undefined) continue;
    const id = hostItemId(name, zone);
    if (!hosts.has(id)) hosts.set(id, { kind: 'host', id, zone, name, label: shorten(name) });
  }
  return [...hosts.values()];
}
