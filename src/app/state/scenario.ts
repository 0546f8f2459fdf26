import { fitTest, isAlike, simulateTest, workersUp, type FailureTest, type Worker } from '@core/analysis/failure-test';
import { isSame, type Reference } from '@core/cluster/reference';
import type { Played } from '@core/layout/words';
import type { Design } from '@core/model/design';
import { currentDesign, useEditor } from './editor';
import { useView } from './view';

export const playScenario = (test: FailureTest | undefined) =>
  useView.setState({
    scenario: test && fitTest(currentDesign(), test),
    pointedAt: undefined,
    selection: undefined,
    overlay: undefined,
    phonePane: 'drawing',
  });

export const toggleTesting = () => playScenario(useView.getState().scenario ? undefined : { down: [] });

function changeScenario(change: (test: FailureTest) => Partial<FailureTest>): void {
  const { scenario } = useView.getState();
  if (scenario) useView.setState({ scenario: { ...scenario, ...change(scenario) } });
}

/** A site's heading and its only lane are one place. */
export const isAmong = (references: readonly Reference[] = [], reference: Reference) =>
  references.some((other) => isSame(currentDesign(), other, reference));

export const toggleDown = (reference: Reference) =>
  changeScenario(({ down }) => ({
    down: isAmong(down, reference) ? down.filter((other) => !isAmong([other], reference)) : [...down, reference],
  }));

export const isCutOff = (test: FailureTest | undefined, place: Reference) =>
  isSame(currentDesign(), place, test?.isolate);

export const toggleIsolated = (place: Reference) =>
  changeScenario((test) => ({ isolate: isCutOff(test, place) ? undefined : place }));

const isAt = (at: Worker) => (worker: Worker) => isAlike(worker, at);

/** One more goes down there. When none is left, all come back. */
export const takeWorkerDown = (at: Worker) =>
  changeScenario(({ down, workers = [] }) => ({
    workers:
      workersUp(currentDesign(), { down, workers }, at) > 0
        ? [...workers, at]
        : workers.filter((worker) => !isAt(at)(worker)),
  }));

export const bringWorkerBack = (at: Worker) =>
  changeScenario(({ workers = [] }) => {
    const last = workers.findLastIndex(isAt(at));
    return { workers: workers.filter((_, index) => index !== last) };
  });

export function pointAt(test: FailureTest): void {
  if (useView.getState().pointedAt !== test) useView.setState({ pointedAt: test });
}

export function stopPointingAt(test: FailureTest): void {
  if (useView.getState().pointedAt === test) useView.setState({ pointedAt: undefined });
}

// What an edit or an undo takes out of the design leaves the test too.
useEditor.subscribe(({ design }, previous) => {
  if (design !== previous.design) changeScenario((test) => fitTest(design, test));
});

// Every chip asks, and they share one answer.
const answers = new WeakMap<FailureTest, { design: Design; played: Played }>();

function play(design: Design, scenario: FailureTest): Played {
  const known = answers.get(scenario);
  if (known?.design === design) return known.played;
  const test = fitTest(design, scenario);
  const played = { test, simulation: simulateTest(design, test) };
  answers.set(scenario, { design, played });
  return played;
}

/** On the design that is drawn, which during a preview is the one with the fix. */
function useOutcomeOf(scenario: FailureTest | undefined): Played | undefined {
  const previewed = useView((state) => scenario && state.overlay?.design);
  return useEditor(({ design }) => scenario && play(previewed ?? design, scenario));
}

/** The test that runs. */
export const useTested = () => useOutcomeOf(useView((state) => state.scenario));

/** What the drawing shows: the loss that is pointed at, or else the test. */
export const usePlayed = () => useOutcomeOf(useView((state) => state.pointedAt ?? state.scenario));
