import { refuse, type Result } from '../model/problem';
import { openEnvelope, type Loaded } from './load';
import { loadYaml } from './yaml/load-yaml';

/** `load` of a design's text with no wait, for code that can afford to import YAML's parser. */
export function loadNow(input: string): Result<Loaded> {
  const opened = openEnvelope(input);
  if (typeof opened === 'string') return loadYaml(opened);
  return 'link' in opened
    ? refuse('This is a link. Paste it into Import to open it.', { code: 'not-a-design' })
    : opened;
}
