// The findings of the open design. After an edit those of its workloads stay until the new ones come, so that the list
// and the marks on the canvas do not flicker. No verdict is made of them.
import type { Design } from '@core/model/design';
import { entriesOf, marksOf, type Entry } from '@core/rules/entries';
import { findingsByName } from '@core/rules/marks';
import type { WorkloadReport } from '@core/rules/report';
import type { Finding } from '@core/rules/rule';
import { isEqual } from 'es-toolkit';
import { create } from 'zustand';
import { currentDesign, useEditor } from './editor';
import { reportGiven, reportOf, workloadsOf } from './report';

/** Worked out when it is asked for, since that may have to wait for a list of machine types. */
function findingsFor(design: Design, workloads?: WorkloadReport) {
  const isOwn = workloads === workloadsOf(design)?.outcome().result;
  let findings: Finding[] | undefined;
  let listed: Entry[] | undefined;
  let byName: ReturnType<typeof findingsByName> | undefined;
  const all = () => (findings ??= (isOwn ? reportOf(design) : reportGiven(design, workloads)).findings);
  const entries = () => (listed ??= entriesOf(all()));
  const on = (names: readonly string[]) => (byName ??= findingsByName(entries().flatMap(marksOf)))(names);
  return { workloads, all, entries, on };
}

export const useFindings = create(() => findingsFor(currentDesign()));

let stopFollowing: (() => void) | undefined;

useEditor.subscribe(({ design, opening }, previous) => {
  if (design === previous.design) return;
  const work = workloadsOf(design);
  function follow() {
    const workloads = work?.outcome().result;
    // Most edits change none of them, and then nothing is drawn again.
    if (!isEqual(workloads?.observations, useFindings.getState().workloads?.observations))
      useFindings.setState(findingsFor(design, workloads));
  }
  stopFollowing?.();
  stopFollowing = work?.subscribe(follow);
  const earlier = opening === previous.opening ? useFindings.getState().workloads : undefined;
  useFindings.setState(findingsFor(design, work && (work.outcome().result ?? earlier)));
});
