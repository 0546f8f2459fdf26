import { omit, pick } from 'es-toolkit';
import type * as z from 'zod/mini';
import { assignHostZones, assignMissing } from './assign';
import { designSchema, type Design, type Pool } from './design';
import { isRecord, MOST_PROBLEMS } from './fields';
import { countProblems, integrityProblems } from './integrity';
import { LIMITS } from './limits';
import { ok, type Path, type Problem, type ProblemCode, type Result } from './problem';
import { WORKLOAD_FIELDS } from './workloads';

const describePath = (path: Path): string =>
  path.map((step, index) => (typeof step === 'number' ? `[${step}]` : `${index > 0 ? '.' : ''}${step}`)).join('');

const shortened = (step: string | number) =>
  typeof step === 'string' && step.length > LIMITS.nameLength ? `${step.slice(0, LIMITS.nameLength)}…` : step;

function codeOf(issue: z.core.$ZodIssue): ProblemCode {
  if (issue.code === 'custom') return issue.params?.code ?? 'invalid';
  if (issue.input === undefined) return 'missing';
  return issue.code === 'too_big' && issue.origin !== 'array' ? 'past-limit' : 'invalid';
}

/** `above` is the path to the value that was checked. */
export function toProblem(issue: z.core.$ZodIssue, above: Path = []): Problem {
  const path = [...above, ...issue.path.map((step) => (typeof step === 'number' ? step : String(step)))];
  const subject = path.length > 0 ? `"${describePath(path.map(shortened))}"` : 'A design';
  const code = codeOf(issue);
  const complaint = code === 'missing' ? 'is missing.' : issue.message.replace(/(?<![.?])$/, '.');
  return { code, path, complaint, message: `${subject} ${complaint}` };
}

const isUnknownField = (issue: z.core.$ZodIssue) => codeOf(issue) === 'unknown-field';

/** Turns plain data of the current version into a design with everything assigned, or says what is malformed. */
export function validateDesign(data: unknown): Result<Design> {
  const parsed = parseDesign(data);
  return parsed.ok ? ok(assignMissing(parsed.value)) : parsed;
}

/** For plain data, of which an edit shares much. `isEqual` takes several times as long. */
function isAsItWas(now: unknown, before: unknown): boolean {
  if (now === before) return true;
  if (Array.isArray(now))
    return (
      Array.isArray(before) && now.length === before.length && now.every((item, at) => isAsItWas(item, before[at]))
    );
  if (!isRecord(now) || !isRecord(before)) return false;
  const keys = Object.keys(now);
  return (
    keys.length === Object.keys(before).length && keys.every((key) => key in before && isAsItWas(now[key], before[key]))
  );
}

const LISTS = [...WORKLOAD_FIELDS, 'regions', 'hosts', 'nodes', 'pools', 'rtts'] as const;
const LISTS_OF_A_POOL = ['hosts', 'workers'] as const;

/** Whether a design that was valid as `before` still is. The lists that are as they were are not parsed again. */
export function validateEdited(edited: Design, before: Design): Result<Design> {
  const same = LISTS.filter((field) => isAsItWas(edited[field], before[field]));
  const known = new Map(before.pools.map((pool) => [pool.name, pool]));
  const withoutKnown = (pool: Pool) =>
    omit(
      pool,
      LISTS_OF_A_POOL.filter((field) => isAsItWas(pool[field], known.get(pool.name)?.[field])),
    );
  const pools = same.includes('pools') ? [] : edited.pools.map(withoutKnown);
  function complete(design: Design) {
    for (const [index, pool] of design.pools.entries()) {
      pool.hosts ??= edited.pools[index]?.hosts;
      pool.workers ??= edited.pools[index]?.workers;
    }
    Object.assign(design, pick(edited, same));
  }
  const areWorkersChecked = same.includes('pools') && same.includes('hosts');
  const parsed = parseDesign(omit({ ...edited, pools }, same), complete, areWorkersChecked);
  return parsed.ok ? ok(edited) : parsed;
}

/** `complete` puts back what was left out of `data`. */
function parseDesign(data: unknown, complete?: (design: Design) => void, areWorkersChecked = false): Result<Design> {
  const parsed = designSchema.safeParse(data, { reportInput: true });
  let problems: Problem[];
  if (parsed.success) {
    complete?.(parsed.data);
    problems = countProblems(parsed.data);
    if (problems.length === 0) assignHostZones(parsed.data);
    if (problems.length === 0) problems = integrityProblems(parsed.data, areWorkersChecked);
    if (problems.length === 0) return ok(parsed.data);
  } else {
    // A misspelt field comes first: it is the cause of the one that then seems missing.
    problems = parsed.error.issues
      .toSorted((a, b) => Number(isUnknownField(b)) - Number(isUnknownField(a)))
      .slice(0, MOST_PROBLEMS)
      .map((issue) => toProblem(issue));
  }
  const [first = { message: 'The design is malformed.' }, ...rest] = problems.slice(0, MOST_PROBLEMS);
  return { ok: false, problems: [first, ...rest] };
}
