import type { Feature } from '@app/ui/feature';
import { onDemand } from '@app/ui/on-demand';
import { costCommand } from './command';

export { AddTraffic } from './AddTraffic';

export const CostButton = onDemand(() => import('./CostButton'));

export const cost: Feature = { commands: [costCommand] };
