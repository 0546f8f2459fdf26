// What the user is looking at. None of it is saved, and none of it is a copy of the design.
import type { FailureTest } from '@core/analysis/failure-test';
import type { Design } from '@core/model/design';
import { create } from 'zustand';
import { onOpen, useDesign } from './editor';

/** The two ends of a round trip. */
export type Pair = { of: 'regions' | 'zones'; between: [string, string] };

export type Selection =
  | { kind: 'region' | 'zone'; id: string }
  | { kind: 'host'; id: string }
  | { kind: 'node'; id: string }
  /** The card that was picked: on a host, or else in a zone. */
  | { kind: 'pool'; id: string; zone?: string; host?: string }
  /** A worker that has a name. */
  | { kind: 'worker'; id: string }
  | ({ kind: 'rtt' } & Pair);

/** Another design, shown read-only on the canvas and marked by name against `before`. */
export interface Overlay {
  design: Design;
  before: Design;
  caption: string;
}

interface ViewState {
  tab: string;
  selection?: Selection;
  /** Goes up when something is picked, and not when the selection follows a rename or a move. */
  picks: number;
  overlay?: Overlay;
  /** The closable tab that is open. */
  openedTab?: string;
  /** Set while failures are being tested. */
  scenario?: FailureTest;
  /** A loss that is pointed at. The canvas plays it, and nothing else changes. */
  pointedAt?: FailureTest;
  /** Until the table of losses has come into view. */
  isLossTableCalled?: boolean;
  /** The numbers of the findings' entries that are pointed at, on the canvas or in the list. */
  highlighted: readonly number[];
  /** A phone shows the drawing or the side panel, never both. */
  phonePane: 'drawing' | 'panel';
}

export const useView = create<ViewState>(() => ({ tab: 'findings', picks: 0, highlighted: [], phonePane: 'drawing' }));

export const select = (selection: Selection | undefined) =>
  useView.setState(({ picks }) => ({ selection, picks: picks + 1 }));
export const followSelection = (selection: Selection) => useView.setState({ selection });
export const showTab = (tab: string) => useView.setState({ tab, phonePane: 'panel' });
export const showLosses = () => useView.setState({ tab: 'findings', phonePane: 'panel', isLossTableCalled: true });
export const openTab = (tab: string) => useView.setState({ tab, openedTab: tab, phonePane: 'panel' });
export const closeTab = () =>
  useView.setState(({ tab, openedTab }) => ({ openedTab: undefined, tab: tab === openedTab ? 'findings' : tab }));
export const showOverlay = (overlay: Overlay | undefined) => useView.setState({ overlay });
export const highlightFindings = (highlighted: readonly number[]) => useView.setState({ highlighted });

export const useMode = () => useView((state) => (state.overlay ? 'overlay' : state.scenario ? 'testing' : 'editing'));

export function useShownDesign(): Design {
  const design = useDesign();
  return useView((state) => state.overlay?.design) ?? design;
}

onOpen(() => useView.setState({ selection: undefined, overlay: undefined, scenario: undefined, highlighted: [] }));
