import type { Feature } from '@app/ui/feature';
import { fitCommand, zoomInCommand, zoomOutCommand } from './canvas/viewport';
import { editingCommands } from './commands';

// In the first screen. React Flow is not, and a phone never fetches it.
export { default as Canvas } from './canvas/Canvas';
export { default as DragLayer } from './drag/DragLayer';
export { default as LaneList } from './list/LaneList';

export const drawing: Feature = { commands: [...editingCommands, zoomInCommand, zoomOutCommand, fitCommand] };
