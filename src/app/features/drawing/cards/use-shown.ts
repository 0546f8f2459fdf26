import { useEditor } from '@app/state/editor';
import { useView } from '@app/state/view';
import type { Design } from '@core/model/design';
import { useShallow } from 'zustand/shallow';

/** Some facts of the design that is drawn. An edit that leaves them as they are does not draw the part again. */
export function useShown<Facts>(factsOf: (design: Design) => Facts): Facts {
  const previewed = useView((state) => state.overlay?.design);
  return useEditor(useShallow(({ design }) => factsOf(previewed ?? design)));
}
