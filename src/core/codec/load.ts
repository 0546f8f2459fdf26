import { attempt } from 'es-toolkit';
import type { Design } from '../model/design';
import { LIMITS } from '../model/limits';
import { refuse, type Path, type Result } from '../model/problem';
import { loadData } from './load-data';
import { isLink, loadLink } from './load-link';
import { NOT_A_DESIGN, NOT_TEXT, TOO_LARGE, TOO_MANY_TOKENS } from './refusals';
import { breaksIn, decodeBytes, isLargerThan, normalizeText, unwrap } from './text';
import type { ParsedYaml } from './yaml/parse';

/** A stretch of text. Lines and columns count from 1, and the end is just past it. */
export interface Span {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Loaded {
  design: Design;
  /** The text as written, which carries the user's comments. A link has none. */
  sourceText?: string;
  /** The same, so that printing from it need not parse it again. */
  parsed?: ParsedYaml;
  /** Where a path leads, or where a name from a finding's `at` is declared. */
  locate: (target: Path | string) => Span | undefined;
}

/** Up to this length, finding the line of a limit does not keep the user waiting. */
const QUICK_TO_PARSE = 100_000;

/** A design says that it is one within this many bytes. */
const HEAD = 4 * 1024 * 1024;

const VERSION = /(?:^|[\s{,])["']?quorate["']?\s*:\s*["']?\d/i;
const TOP_FIELDS = [/^["']?provider["']? *:/m, /^["']?(?:regions|nodes|pools)["']? *:/m];

const OWN_FIELD = /^["']?quorate["']? *:/m;
/** Whatever its strings hold. */
const KUBERNETES = /^apiVersion: |^\{\s*"apiVersion":/m;

/** Told before parsing, so that another program's file is never blamed for breaking a design's rules. */
export const looksLikeDesign = (text: string) =>
  OWN_FIELD.test(text) ||
  (VERSION.test(text) && !KUBERNETES.test(text)) ||
  TOP_FIELDS.every((field) => field.test(text));

function startOf(input: string | Uint8Array, most: number): string | undefined {
  if (typeof input === 'string') return input.slice(0, most);
  return decodeBytes(input.subarray(0, most), { isCut: input.length > most });
}

/** All that can be told without YAML's parser: an answer, a link to unpack, or else the clean text to parse. */
export function openEnvelope(input: string | Uint8Array): Result<Loaded> | { link: string } | string {
  const start = startOf(input, HEAD);
  if (start === undefined || (start.includes('\0') && !looksLikeDesign(start)))
    return refuse(NOT_TEXT, { code: 'not-text' });
  const head = normalizeText(start);
  if (!VERSION.test(head) && isLink(head)) return { link: head };
  if (input.length > HEAD && !looksLikeDesign(head)) return refuse(NOT_A_DESIGN, { code: 'not-a-design' });
  // UTF-16 and CRLF may take four bytes for one. Whatever is longer is refused unread.
  if (input.length > 4 * LIMITS.designBytes) return refuse(TOO_LARGE, { code: 'past-limit' });
  const whole = input.length > HEAD ? startOf(input, input.length) : head;
  if (whole === undefined) return refuse(NOT_TEXT, { code: 'not-text' });
  const decoded = normalizeText(whole);
  if (isLargerThan(decoded, LIMITS.designBytes)) return refuse(TOO_LARGE, { code: 'past-limit' });
  // The steps below take memory for each line, which is a token.
  if (breaksIn(decoded) > LIMITS.yamlTokens) return refuse(TOO_MANY_TOKENS, { code: 'past-limit' });
  const text = unwrap(decoded);
  if (text.split('\n').every((line) => /^(?:#.*|---|)$/.test(line.trim()))) {
    return refuse('This is empty. A design starts with "quorate: 1".', { code: 'empty' });
  }
  if (text.length > HEAD) return text;
  // JSON is quick to judge. YAML's parser is needed only for its lines.
  const [, asJson] = attempt(() => loadData(JSON.parse(text)));
  if (!asJson && !looksLikeDesign(text)) return refuse(NOT_A_DESIGN, { code: 'not-a-design' });
  if (asJson?.ok === false) {
    const [{ code }] = asJson.problems;
    if (code === 'not-a-design' || (code === 'past-limit' && text.length > QUICK_TO_PARSE)) return asJson;
  }
  return text;
}

/** The one way in for files, pasted text and links. Stored data joins it at `loadData`. */
export async function load(input: string | Uint8Array): Promise<Result<Loaded>> {
  const opened = openEnvelope(input);
  if (typeof opened === 'string') return (await import('./yaml/load-yaml')).loadYaml(opened);
  if (!('link' in opened)) return opened;
  const linked = await loadLink(opened.link);
  return linked.ok ? { ok: true, value: { design: linked.value, locate: () => undefined } } : linked;
}
