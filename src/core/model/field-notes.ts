import { allFields, noteOn } from './declare';
import { DESIGN } from './design';

/** What each field means, by its path. The page has these texts nowhere else: see scripts/field-notes-plugin.mjs. */
export const FIELD_NOTES = new Map(allFields(DESIGN).map(([path, field]) => [path.join('.'), noteOn(field)]));
