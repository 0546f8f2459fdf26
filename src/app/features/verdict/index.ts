import type { Feature } from '@app/ui/feature';
import { lossesCommand, maintenanceCommand, needsCommand, stopCommand } from './command';

export { VerdictBar } from './VerdictBar';

export const verdict: Feature = { commands: [lossesCommand, needsCommand, maintenanceCommand, stopCommand] };
