// Where a finding stands in the files that a cluster was read from. With any doubt it has no line.
import { isEqual, memoize } from 'es-toolkit';
import { clusterOf } from '../cluster/cluster';
import { DOMAIN_KINDS } from '../cluster/topology';
import { locateFinding } from '../codec/paths';
import type { Design } from '../model/design';
import type { Path } from '../model/problem';
import { mentionsIn, type Mention } from './mentions';
import type { InputFile, Opened } from './outcome';

export interface Place {
  file: string;
  line?: number;
}

export interface Subject {
  at: string[];
  involves: string[];
  field?: Path;
}

const MOST_NAMES_TRIED = 5;
const RANGE = /^[\d.]+\/\d+$/;

const valueAt = (design: Design, path: Path): unknown =>
  path.reduce<unknown>((held, step) => (held as Record<string, unknown> | undefined)?.[step], design);

type Find = (text: string) => (Mention & Place)[];

function finder(files: readonly InputFile[]): Find {
  const indexes = files.map((file) => ({ file: file.name, find: mentionsIn(file) }));
  return memoize((text: string) => indexes.flatMap(({ file, find }) => find(text).map((one) => ({ ...one, file }))));
}

const theOnly = <T>([only, second]: readonly T[]): T | undefined => (second ? undefined : only);

/** The workload or budget that a field leads into. */
function objectAt(design: Design, [list, index]: Path): { name: string; kind: string } | undefined {
  const workload = list === 'workloads' ? design.workloads?.[Number(index)] : undefined;
  const budget = list === 'budgets' ? design.budgets?.[Number(index)] : undefined;
  if (budget) return { name: budget.name, kind: 'PodDisruptionBudget' };
  return workload && { name: workload.name, kind: workload.kind ?? 'Deployment' };
}

function manifestOf(find: Find, { name, kind }: { name: string; kind: string }): Place | undefined {
  const [, namespace, own = name] = /^([^/]+)\/(\S+)/.exec(name) ?? [];
  const named = find(own).filter(({ object }) => object?.kind === kind);
  return theOnly(named.filter(({ object }) => (object?.namespace ?? 'default') === namespace));
}

/** The kinds that stand for a machine or a pool. Services and their like may have the same name. */
const OF_MACHINES = /^(?:Node|NodePool|InstanceGroup|.*Machine(?:Deployment|Pool|Set)?|.*ControlPlane)$/;

function placeOfName(design: Design, find: Find, given: string): Place | undefined {
  const name = given.replace(/^region:/, '');
  const mentions = find(name);
  const isPlace = DOMAIN_KINDS.some((kind) => clusterOf(design).topology[kind].has(name));
  // Nothing declares a zone or a host, so any value that names it will do. Terraform may hold values that are never used.
  if (isPlace) return mentions.find(({ isCode }) => !isCode) ?? theOnly(mentions);
  return theOnly(mentions.filter(({ declares, object }) => declares && OF_MACHINES.test(object?.kind ?? 'Node')));
}

export function placesIn(
  { design, loaded, files: used }: Opened,
  files: readonly InputFile[],
): (subject: Subject) => Place {
  const read = files.filter(({ name }) => used.includes(name));
  const own = read.filter(({ isBeside }) => !isBeside);
  const beside = read.filter(({ isBeside }) => isBeside);
  const [inAll, inOwn] = [finder(read), finder(own)];
  const main = (loaded ? undefined : used.find((name) => /(?:^|[/\\])main\.tf$/.test(name))) ?? used[0] ?? '';

  function ofWorkload(field: Path, object: { name: string; kind: string }): Place {
    const manifest = manifestOf(inAll, object);
    if (manifest) return manifest;
    // One that came beside the design may have taken the place of the design's own.
    const isOwn = loaded && isEqual(valueAt(loaded.design, field.slice(0, 2)), valueAt(design, field.slice(0, 2)));
    return isOwn ? { file: main, line: loaded.locate(field)?.line } : { file: theOnly(beside)?.name ?? main };
  }

  function ofMachines(subject: Subject): Place | undefined {
    if (loaded) return { file: main, line: (locateFinding(loaded, subject) ?? loaded.locate([]))?.line };
    const value = subject.field && valueAt(design, subject.field);
    const range = typeof value === 'string' && RANGE.test(value) ? theOnly(inOwn(value)) : undefined;
    if (range) return range;
    for (const name of [...subject.involves, ...subject.at].slice(0, MOST_NAMES_TRIED)) {
      const place = placeOfName(design, inOwn, name);
      if (place) return place;
    }
    return undefined;
  }

  return (subject) => {
    const { field = [] } = subject;
    const object = objectAt(design, field);
    const { file, line } = (object ? ofWorkload(field, object) : ofMachines(subject)) ?? { file: main };
    return { file, line };
  };
}
