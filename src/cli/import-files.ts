// Other programs' files on the command line.
import { titleOf } from '@core/import/kinds';
import { SECTIONS, type InputFile, type Opened, type Summary } from '@core/import/outcome';
import type { ReadOptions } from '@core/import/read';
import { listOf } from '@core/model/words';
import { inputError } from './errors';

const MOST_CLUSTERS_NAMED = 20;
const BESIDE = 'Or name it after --with.';

export async function importFiles(files: InputFile[], options: ReadOptions = {}): Promise<Opened> {
  const { cluster } = options;
  const { readFiles } = await import('@core/import/read');
  const outcome = await readFiles(files, options);
  if (outcome.type === 'design') return outcome;
  if (outcome.type === 'refusal') {
    const { ONLY_WORKLOADS } = await import('@core/import/unrecognised');
    const [{ message }] = outcome.problems;
    if (outcome.file === undefined) throw new Error(message);
    throw inputError(
      outcome.file,
      message === ONLY_WORKLOADS ? [{ message: `${message} ${BESIDE}` }] : outcome.problems,
    );
  }
  const names = listOf(
    outcome.clusters.map(({ id }) => `"${id}"`),
    'and',
    MOST_CLUSTERS_NAMED,
  );
  throw new Error(
    cluster === undefined
      ? `There are several clusters here: ${names}. Choose which with "quorate import --cluster NAME FILE...".`
      : `"${cluster}" does not name one cluster here. The choices are ${names}.`,
  );
}

type Section = readonly [key: Exclude<keyof Summary, 'kind'>, heading: string];

/** What is down comes last, where a terminal leaves it in view. */
export const ALL_SECTIONS: readonly Section[] = [...SECTIONS, ['health', 'Down now']];

export function describeImport(summary: Summary, sections = ALL_SECTIONS): string {
  const lines = sections.flatMap(([key, heading]) =>
    summary[key].length > 0 ? [`${heading}:`, ...summary[key].map((note) => `  - ${note}`)] : [],
  );
  return [`Imported: ${titleOf(summary.kind)}`, ...lines].join('\n');
}
