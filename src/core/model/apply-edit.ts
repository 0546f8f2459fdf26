import { omit } from 'es-toolkit';
import { assignInDraft } from './assign';
import type { Design } from './design';
import type { Edit, EditHandlers, EditOf } from './edit';
import { healthEdits } from './edits/health';
import { hostEdits } from './edits/hosts';
import { nodeEdits } from './edits/nodes';
import { placeEdits } from './edits/places';
import { poolEdits } from './edits/pools';
import { settingEdits } from './edits/settings';
import { MissingItem } from './edits/support';
import { workloadEdits } from './edits/workloads';
import { malformedRange } from './edits/ranges';
import { refuse, type Result } from './problem';
import { validateEdited } from './validate';
import { WORKLOAD_FIELDS } from './workloads';

type DraftEditType = Exclude<Edit['type'], 'replace'>;

const handlers: EditHandlers<DraftEditType> = {
  ...placeEdits,
  ...hostEdits,
  ...nodeEdits,
  ...poolEdits,
  ...healthEdits,
  ...settingEdits,
  ...workloadEdits,
};

function handle<Type extends DraftEditType>(draft: Design, type: Type, edit: EditOf<Type>): void {
  handlers[type](draft, edit);
}

/** These read no range or address that the one before is assigned, so a run of them has those assigned once. */
const ASSIGNED_IN_RUNS = new Set<Edit['type']>([
  'update-node',
  'move-node',
  'add-pool',
  'update-pool',
  'remove-pool',
  'set-workers',
  'move-workers',
  'add-host',
  'set-host-workers',
  'rehost-workers',
  'mark-worker',
]);

const endsRun = (edits: readonly Edit[], index: number) =>
  ![edits[index], edits[index + 1]].every((edit) => edit && ASSIGNED_IN_RUNS.has(edit.type));

/** How many times applying the edits goes through the whole design. */
export const passesOver = (edits: readonly Edit[]): number => edits.filter((_, index) => endsRun(edits, index)).length;

/**
 * An edit must cost the same however many pods and names there are. So workloads are shared, and of a host or of some
 * workers only the entry is copied: an edit sets its fields, and never changes what they hold.
 */
function draftOf(design: Design): Design {
  const { hosts, pools } = design;
  const short = structuredClone({
    ...omit(design, [...WORKLOAD_FIELDS, 'hosts']),
    pools: pools.map((pool) => omit(pool, ['hosts', 'workers'])),
  });
  return {
    ...design,
    ...short,
    ...(hosts && { hosts: hosts.map((host) => ({ ...host })) }),
    pools: pools.map((pool, index) => ({
      ...pool,
      ...short.pools[index],
      ...(pool.hosts && { hosts: { ...pool.hosts } }),
      ...(pool.workers && { workers: pool.workers.map((alike) => ({ ...alike })) }),
    })),
  };
}

/** For edits that the program made itself. What a user typed goes through `tryEdits`. */
export function applyEdits(design: Design, edits: readonly Edit[]): Design {
  if (edits.length === 0) return design;
  let draft = draftOf(design);
  // Copied, since the draft takes in their parts, which later edits may change.
  for (const [index, edit] of edits.map((each) => structuredClone(each)).entries()) {
    if (edit.type === 'replace') draft = edit.design;
    else handle(draft, edit.type, edit);
    if (endsRun(edits, index)) assignInDraft(draft);
  }
  return draft;
}

export const applyEdit = (design: Design, edit: Edit): Design => applyEdits(design, [edit]);

/** Refuses edits whose result could not be loaded again, such as a name used twice or a count past a limit. */
export function tryEdits(design: Design, edits: readonly Edit[]): Result<Design> {
  const problem = edits.map(malformedRange).find(Boolean);
  if (problem) return { ok: false, problems: [problem] };
  try {
    return validateEdited(applyEdits(design, edits), design);
  } catch (error) {
    if (error instanceof MissingItem) return refuse(error.message, { code: 'undeclared' });
    throw error;
  }
}
