import { applyEdits } from '../model/apply-edit';
import { assignMissing } from '../model/assign';
import { emptyDesign } from '../model/defaults';
import type { Design } from '../model/design';
import type { EditOf } from '../model/edit';

export const IRELAND: EditOf<'add-region'> = {
  type: 'add-region',
  id: 'eu-west-1',
  zones: ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'],
};

/** A region with three empty lanes. */
export const blankDesign = (): Design => assignMissing(applyEdits(emptyDesign('aws'), [IRELAND]));
