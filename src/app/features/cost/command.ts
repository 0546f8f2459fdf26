import type { Command } from '@app/ui/command';
import { openDialog } from '@app/ui/open-dialog';

export const openCost = (asksTraffic: boolean) => openDialog(() => import('./CostDialog'), { asksTraffic });

export const costCommand: Command = { label: 'Monthly cost…', run: () => openCost(false) };
