import { currentDesign, isDrawn } from '@app/state/editor';
import { showLosses } from '@app/state/view';
import type { Command } from '@app/ui/command';
import { openDialog } from '@app/ui/open-dialog';
import { setMaintenance } from './MaintenanceSwitch';

export const lossesCommand: Command = { label: 'See every loss', keys: ['E'], isEnabled: isDrawn, run: showLosses };

export const maintenanceCommand: Command = {
  label: 'Ask for the goal during maintenance',
  isEnabled: () => !currentDesign().maintenance,
  run: () => setMaintenance(true),
};

export const stopCommand: Command = {
  label: 'What is OK to stop…',
  place: 'more',
  isEnabled: isDrawn,
  run: () => openDialog(() => import('./StopDialog'), {}),
};

export const needsCommand: Command = {
  label: 'What must outlive a loss…',
  place: 'more',
  run: () => openDialog(() => import('./NeedsDialog'), {}),
};
