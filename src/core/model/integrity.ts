// What the schema cannot see: how the parts of a design refer to each other.
import type { Design, Pool } from './design';
import { checkWorkers } from './integrity-of-workers';
import { checkWorkloads } from './integrity-of-workloads';
import { LIMITS } from './limits';
import type { Complain, Path, Problem } from './problem';
import { allZones, isController, isEtcd, keyOf, sum, totalWorkers, unique } from './queries';
import { didYouMean, formatNumber } from './words';
import { hostZonesOf } from './workers';

interface Places {
  regionOf: Map<string, string>;
  isRegion: (id: string) => boolean;
  /** Each complains, and answers false, when the place is not declared. */
  needZone: (id: string, path: Path, who: string) => boolean;
  needRegion: (id: string, path: Path, who: string) => boolean;
}

export function countProblems(design: Design): Problem[] {
  const counts = [
    ['regions', 'regions', design.regions.length],
    ['zones', 'regions', allZones(design).length],
    ['nodes', 'nodes', design.nodes.length],
    ['pools', 'pools', design.pools.length],
    ['hosts', 'hosts', design.hosts?.length ?? 0],
    ['workers', 'pools', totalWorkers(design)],
    ['pods', 'workloads', sum((design.workloads ?? []).map(({ replicas = 1 }) => replicas))],
  ] as const;
  return counts
    .filter(([what, , count]) => count > LIMITS[what])
    .map(([what, field, count]) => ({
      code: 'past-limit',
      path: [field],
      message: `The design has ${formatNumber(count)} ${what}, and the limit is ${formatNumber(LIMITS[what])}.`,
    }));
}

function checkNames(design: Design, complain: Complain, areWorkersChecked: boolean): void {
  const owners = new Map<string, string>();
  function claim(name: string, owner: string, path: Path) {
    const earlier = owners.get(name);
    if (earlier === undefined) return void owners.set(name, owner);
    // Either of the two may be the one that was just renamed, so both are named.
    const clash =
      earlier === owner ? `it is already the name of a ${owner}` : `a ${earlier} and a ${owner} cannot share it`;
    complain('duplicate', path, `Duplicate name "${name}": ${clash}.`);
  }

  design.regions.forEach((region, r) => claim(region.id, 'region', ['regions', r, 'id']));
  design.regions.forEach((region, r) =>
    region.zones.forEach(({ id }, z) => {
      if (id === region.id && owners.get(id) === 'region') owners.set(id, 'zone');
      else claim(id, 'zone', ['regions', r, 'zones', z]);
    }),
  );

  const keys = new Map<string, string>();
  for (const [field, owner] of [
    ['nodes', 'node'],
    ['pools', 'pool'],
  ] as const) {
    design[field].forEach((item, index) => {
      claim(item.name, owner, [field, index, 'name']);
      const earlier = keys.get(keyOf(item)) ?? item.name;
      if (earlier !== item.name) {
        complain(
          'duplicate',
          [field, index],
          `Duplicate key "${keyOf(item)}": it names both ${earlier} and ${item.name} in Terraform.`,
        );
      }
      keys.set(keyOf(item), item.name);
    });
  }
  const nodesHosts = new Set(design.nodes.map(({ host }) => host));
  const mayClash = (name: string) => !areWorkersChecked || owners.has(name) || nodesHosts.has(name);
  design.pools.forEach(({ workers = [] }, p) =>
    workers.forEach(({ names = [] }, w) =>
      names.forEach((name, n) => mayClash(name) && claim(name, 'worker', ['pools', p, 'workers', w, 'names', n])),
    ),
  );
  design.hosts?.forEach(({ name }, index) => claim(name, 'host', ['hosts', index, 'name']));
  design.nodes.forEach(({ host }, index) => {
    if (host !== undefined && owners.get(host) !== 'host') claim(host, 'host', ['nodes', index, 'host']);
  });
}

function checkNodes(design: Design, places: Places, complain: Complain): void {
  design.nodes.forEach((node, index) => {
    const at = (field: string) => ['nodes', index, field];
    if (node.zone !== undefined) places.needZone(node.zone, at('zone'), `Node ${node.name}`);
    if (!isEtcd(node) && !isController(node)) {
      complain(
        'invalid',
        at('roles'),
        `Node ${node.name} needs the role etcd or controller. Plain workers go under pools.`,
      );
    }
    if (unique(node.roles).length < node.roles.length)
      complain('duplicate', at('roles'), `Node ${node.name} lists a role twice.`);
    if (node.learner && !isEtcd(node))
      complain('contradiction', at('learner'), `Node ${node.name} is a learner without the etcd role.`);
    const lacked = Array.isArray(node.down) && node.down.find((role) => !node.roles.includes(role));
    if (lacked) complain('contradiction', at('down'), `Node ${node.name} is down as ${lacked}, a role that it lacks.`);
  });
}

function checkPool(pool: Pool, path: Path, places: Places, complain: Complain): void {
  const who = `Pool ${pool.name}`;
  if (pool.zones && (pool.count !== undefined || pool.over)) {
    complain('contradiction', path, `${who} is pinned with zones, so it cannot have count or over too.`);
  }
  if (!pool.zones && !pool.hosts && pool.count === undefined)
    complain('missing', path, `${who} needs zones with a count for each, or a count.`);
  if ((pool.min ?? 0) > (pool.max ?? Infinity))
    complain('contradiction', [...path, 'min'], `${who} has a min above its max.`);
  for (const zone of Object.keys(pool.zones ?? {})) places.needZone(zone, [...path, 'zones', zone], who);
  if (!pool.over) return;

  const at = [...path, 'over'];
  if (pool.over.length === 0)
    complain('invalid', at, `${who} is spread over no zone. Leave "over" out if its zones are unknown.`);
  if (unique(pool.over).length < pool.over.length) complain('duplicate', at, `${who} lists a zone twice.`);
  const declared = pool.over.filter((zone, index) => places.needZone(zone, [...at, index], who));
  if (unique(declared.map((zone) => places.regionOf.get(zone))).length > 1) {
    complain(
      'contradiction',
      at,
      `${who} is spread over several regions, and a scaling group stays in one. Pin it with zones.`,
    );
  }
}

function checkRegionSettings(design: Design, places: Places, complain: Complain): void {
  function needZoneIn(region: string | undefined, zone: string, path: Path, who: string) {
    if (places.needZone(zone, path, who) && region !== undefined && places.regionOf.get(zone) !== region) {
      complain('contradiction', path, `${who} names zone "${zone}", which is not in ${region}.`);
    }
  }
  design.regions.forEach(({ id, natZone }, index) => {
    if (natZone !== undefined) needZoneIn(id, natZone, ['regions', index, 'natZone'], 'natZone');
  });
  if (design.apiRegion !== undefined) places.needRegion(design.apiRegion, ['apiRegion'], 'apiRegion');

  const { region, zones = [] } = design.managed ?? {};
  const who = 'The managed control plane';
  if (region !== undefined) places.needRegion(region, ['managed', 'region'], who);
  if (unique(zones).length < zones.length) complain('duplicate', ['managed', 'zones'], `${who} lists a zone twice.`);
  const home = region ?? places.regionOf.get(zones[0] ?? '');
  zones.forEach((zone, index) => needZoneIn(home, zone, ['managed', 'zones', index], who));
}

function checkRtts(design: Design, places: Places, complain: Complain): void {
  const entered = new Map<string, number>();
  design.rtts.forEach(({ between, ms }, index) => {
    const path = ['rtts', index, 'between'];
    const declared = between.every((id) => places.isRegion(id) || places.needZone(id, path, 'A round trip'));
    if (declared && !between.every(places.isRegion) && !between.every((id) => places.regionOf.has(id))) {
      complain(
        'invalid',
        path,
        `A round trip is between two zones or two regions, and ${between.join(' and ')} are one of each.`,
      );
    }
    const pair = between.toSorted().join('\n');
    if ((entered.get(pair) ?? ms) !== ms)
      complain('contradiction', path, `${between.join(' and ')} have two different round trips.`);
    entered.set(pair, ms);
  });
}

/** `areWorkersChecked` says that its pools and hosts are those of a valid design, and so agree with each other. */
export function integrityProblems(design: Design, areWorkersChecked = false): Problem[] {
  const problems: Problem[] = [];
  const complain: Complain = (code, path, message) => void problems.push({ code, path, message });
  const regionOf = new Map(
    design.regions.flatMap((region) => region.zones.map((zone) => [zone.id, region.id] as const)),
  );
  const regions = new Set(design.regions.map((region) => region.id));
  const need = (kind: string, known: Set<string> | Map<string, string>) => (id: string, path: Path, who: string) => {
    if (known.has(id)) return true;
    const hint = problems.length < 20 ? didYouMean(id, [...known.keys()]) : '';
    complain('undeclared', path, `${who} names ${kind} "${id}", which is not declared under regions.${hint}`);
    return false;
  };
  const places: Places = {
    regionOf,
    isRegion: (id) => regions.has(id),
    needZone: need('zone', regionOf),
    needRegion: need('region', regions),
  };

  checkNames(design, complain, areWorkersChecked);
  checkNodes(design, places, complain);
  design.nodePools?.forEach(({ name, zones }, index) =>
    zones.forEach((zone, at) => places.needZone(zone, ['nodePools', index, 'zones', at], `NodePool ${name}`)),
  );
  design.hosts?.forEach(({ name, zone }, index) => {
    if (zone !== undefined) places.needZone(zone, ['hosts', index, 'zone'], `Host ${name}`);
  });
  design.pools.forEach((pool, index) => checkPool(pool, ['pools', index], places, complain));
  // Its sums mean nothing while a pool or a host is malformed.
  if (problems.length === 0 && !areWorkersChecked) {
    const hostZones = hostZonesOf(design);
    design.pools.forEach((pool, index) => checkWorkers(pool, ['pools', index], hostZones, complain));
  }
  checkRegionSettings(design, places, complain);
  checkRtts(design, places, complain);
  checkWorkloads(design, complain);
  return problems;
}
