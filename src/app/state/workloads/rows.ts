import { useOutcome } from '@app/ui/use-outcome';
import type { FailureTest } from '@core/analysis/failure-test';
import type { Design } from '@core/model/design';
import { useTested } from '../scenario';
import { useShownDesign } from '../view';
import { ask } from './ask';

// At their worst they come from the worker that gave the verdict, which has tried every loss already.
const askForRows = (design: Design, test?: FailureTest) => ask(test ? 'aside' : 'verdict', 'rows', design, test);

// The test's dock and the table share one answer.
let latest: { design: Design; test?: FailureTest; work: ReturnType<typeof askForRows> } | undefined;

function workFor(design: Design, test: FailureTest | undefined) {
  if (latest?.design !== design || latest.test !== test) latest = { design, test, work: askForRows(design, test) };
  return latest.work;
}

/** Each workload of the design that is drawn: in the failure test if one runs, and else at its worst. */
export function useWorkloadRows() {
  const work = workFor(useShownDesign(), useTested()?.test);
  return { ...useOutcome(work), retry: work?.retry };
}
