import type { Command } from '@app/ui/command';
import type { Feature } from '@app/ui/feature';
import { openDialog } from '@app/ui/open-dialog';
import { Columns3 } from 'lucide-react';
import type { Choices } from './choices';

/** With `given`, it starts anew from the open design and those. Otherwise it is as it was left, or starts from the open design. */
export const openSheet = (given?: Choices) =>
  openDialog(async () => {
    const [{ begin }, dialog] = await Promise.all([import('./choices'), import('./SheetDialog')]);
    begin(given);
    return dialog;
  }, {});

export const sheetCommand: Command = {
  label: 'Decision sheet…',
  icon: Columns3,
  place: 'export',
  run: () => openSheet(),
};

export const sheet: Feature = { commands: [sheetCommand] };
