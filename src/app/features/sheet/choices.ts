// What is on the sheet. It outlives the dialog, so that a design can be mended and the sheet opened again.
import { currentDesign } from '@app/state/editor';
import { useSession } from '@app/state/storage/session';
import { MOST_OPTIONS, type Option } from '@core/advice/sheet/options';
import { titleOf } from '@core/export/review-facts';
import { isBlank } from '@core/model/queries';
import { create } from 'zustand';

export interface Chosen extends Option {
  /** Of a design in the library, which the sheet follows while it is the open one. */
  recordId?: string;
}

export interface Choices {
  options: Chosen[];
  trafficGB: number | undefined;
}

export const useChoices = create<Choices>(() => ({ options: [], trafficGB: undefined }));

export function openOption(): Chosen | undefined {
  const design = currentDesign();
  if (isBlank(design)) return undefined;
  return { design, title: titleOf(design), recordId: useSession.getState().record.id };
}

export function begin(given: Choices | undefined): void {
  const open = openOption();
  if (given) {
    const first = open && given.options.length < MOST_OPTIONS ? [open] : [];
    return useChoices.setState({ ...given, options: [...first, ...given.options] });
  }
  const { options } = useChoices.getState();
  const kept = options.map((option) => (open && option.recordId === open.recordId ? open : option));
  useChoices.setState({ options: kept.length > 1 || !open ? kept : [open] });
}

export const addOption = (option: Chosen) => useChoices.setState(({ options }) => ({ options: [...options, option] }));

export const removeOption = (at: number) =>
  useChoices.setState(({ options }) => ({ options: options.filter((_, index) => index !== at) }));
