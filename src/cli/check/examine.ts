import { locateFinding } from '@core/codec/paths';
import type { Subject } from '@core/import/places';
import { applyEdit } from '@core/model/apply-edit';
import type { Design } from '@core/model/design';
import { check } from '@core/rules/check';
import { InputError, messageOf } from '../errors';
import { caveatsOf, labelOf, readCluster, type Input } from '../input';
import { exitStatusOf } from '../report/status';
import type { Baseline } from './baselines';
import type { Against, Examined, Fault, Place } from './examined';

interface Asked {
  beside?: string[];
  /** In place of the design's own. */
  goal: Partial<Pick<Design, 'survive' | 'maintenance'>>;
  baseline?: Baseline;
}

type PlaceOf = (subject: Subject) => Place;

async function placesOf({ label, locate, imported }: Input): Promise<PlaceOf> {
  if (imported) return (await import('@core/import/places')).placesIn(imported.opened, imported.files);
  return (subject) => ({ file: label, line: (locateFinding({ locate }, subject) ?? locate([]))?.line });
}

const faultIn = (label: string, error: unknown): Fault => ({
  message: messageOf(error),
  place: error instanceof InputError ? { file: error.file, line: error.line } : { file: label },
});

const WHOLE: Subject = { at: [], involves: [] };

/** Another program's files state no goal, need or accepted risk. Beside a design they take its, and what else they leave unsaid. */
async function onEqualTerms(old: Input, now: Input): Promise<{ from: Design; to: Design }> {
  return !old.stated === !now.stated
    ? { from: old.design, to: now.design }
    : (await import('@core/advice/compare/complete')).heldAgainst(old, now);
}

/** Both as they are written: a goal that is asked for on the command line is no change to either. */
async function againstOf(baseline: Exclude<Baseline, 'removed'>, input: Input, placeOf: PlaceOf): Promise<Against> {
  if (baseline === 'new') return { regressions: [] };
  const { label, read } = baseline;
  let old: Input;
  try {
    old = await read();
  } catch (error) {
    return { label, regressions: [], fault: { message: messageOf(error), place: placeOf(WHOLE) } };
  }
  const { regressionsOf } = await import('@core/advice/regressions');
  const { from, to } = await onEqualTerms(old, input);
  const regressions = regressionsOf(from, to).map((found) => ({
    ...found,
    place: placeOf({ ...found, involves: [] }),
  }));
  return { label, regressions };
}

/** A file that cannot be read is a result too, so that it hides no other's. */
export async function examine(file: string, { beside, goal, baseline }: Asked): Promise<Examined> {
  const label = labelOf(file);
  try {
    if (baseline === 'removed') throw new Error(`${file} is gone, and all that it promised with it.`);
    const input = await readCluster(file, beside);
    const design =
      Object.keys(goal).length > 0 ? applyEdit(input.design, { type: 'configure', changes: goal }) : input.design;
    const report = check(design);
    const placeOf = await placesOf(input);
    const against = baseline && (await againstOf(baseline, input, placeOf));
    return {
      label,
      status: against?.fault ? 2 : against?.regressions.length ? 1 : exitStatusOf(report),
      design,
      report,
      place: placeOf(WHOLE),
      findings: report.findings.map((finding) => ({ ...finding, place: placeOf(finding) })),
      against,
      caveats: caveatsOf(input),
    };
  } catch (error) {
    return { label, status: 2, fault: faultIn(label, error) };
  }
}
