import { isEqual } from 'es-toolkit';
import type { Design } from '../model/design';
import type { Path } from '../model/problem';

/** Where each node, pool, zone, region and host is declared: the names that a finding's `at` holds. */
export function declarations(design: Design): Map<string, Path> {
  const paths = new Map<string, Path>();
  design.regions.forEach((region, r) => {
    for (const name of [region.id, `region:${region.id}`]) paths.set(name, ['regions', r, 'id']);
    region.zones.forEach((zone, z) => paths.set(zone.id, ['regions', r, 'zones', z, 'id']));
  });
  design.hosts?.forEach(({ name }, index) => paths.set(name, ['hosts', index, 'name']));
  design.pools.forEach((pool, index) => {
    paths.set(pool.name, ['pools', index, 'name']);
    for (const host of Object.keys(pool.hosts ?? {}))
      if (!paths.has(host)) paths.set(host, ['pools', index, 'hosts', host]);
  });
  design.nodes.forEach(({ name, host }, index) => {
    paths.set(name, ['nodes', index, 'name']);
    if (host !== undefined && !paths.has(host)) paths.set(host, ['nodes', index, 'host']);
  });
  return paths;
}

/** Where a finding is shown in the text: at its setting if that is written, or else at the first name that it involves. */
export function locateFinding<Place>(
  { locate }: { locate: (target: Path | string) => Place | undefined },
  { field, involves, at }: { field?: Path; involves: string[]; at: string[] },
): Place | undefined {
  const names = [...involves, ...at].flatMap((name) => [name, name.replace(/^region:/, '')]);
  const ofField = field && locate(field);
  if (ofField && !isEqual(ofField, locate([]))) return ofField;
  const name = names.find((each) => locate(each));
  return name === undefined ? ofField : locate(name);
}
