// From what was saved or pasted to the clean text. Lines keep their numbers, so that a message points at the right one.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

const FENCE = /^\s*(?:`{3,}|~{3,})[\w -]*$/;
const FIELD = /^\s*[\w"-]+(?::(?: |$)| += )/;
const PROMPT = /^\s*(?:PS [^>]*>|[A-Z]:\\[^>]*>|(?:\(\S+\) )?(?:\[[^\]]+\]|\S+@\S+(?: \S+)?|[~/]\S*)? ?[$%❯➜] )\s*\S?/;
const ROOT_PROMPT = /^\s*(?:\[\S+@[^\]]+\]|[\w.-]+@[\w.-]+:\S*)#(?: |$)/;
const BARE_PROMPT = /^\s*(?:\[[^\]]+\]|[\w.-]+@\S+)? ?[$%❯➜]\s*$/;

/** UTF-8, or what a byte-order mark names. */
export const decoderFor = (start: Uint8Array) => new TextDecoder(getBOMEncoding(start) ?? 'utf-8', { fatal: true });

/** Undefined if the bytes are not valid. `isCut` bytes may end mid-character. */
export function decodeBytes(bytes: Uint8Array, { isCut = false } = {}): string | undefined {
  try {
    return decoderFor(bytes).decode(bytes, { stream: isCut });
  } catch {
    return undefined;
  }
}

/** In UTF-8, where a character of the text takes one to three bytes. */
export const isLargerThan = (text: string, bytes: number): boolean =>
  text.length > bytes || (text.length * 3 > bytes && new TextEncoder().encode(text).length > bytes);

/** With no byte-order mark, and with LF line ends. */
export const normalizeText = (text: string): string => text.replace(/^\uFEFF+/, '').replace(/\r\r?\n|\r/g, '\n');

export function breaksIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

const isBlank = (line: string) => line.trim() === '';
const indentOf = (line: string) => line.length - line.trimStart().length;
export const isPrompt = (line: string) =>
  line.length < 1000 && !/^\s*#/.test(line) && [PROMPT, ROOT_PROMPT, BARE_PROMPT].some((p) => p.test(line));

/** Keeps the longest fenced block. A fence that is indented among fields, or in a heredoc, is part of a value. */
function insideFence(lines: string[]): string[] {
  const first = lines.findIndex((line) => FENCE.test(line));
  if (first < 0) return lines;
  const isAmongFields = lines.slice(0, first).filter((line) => FIELD.test(line)).length > 1;
  const margin = indentOf((isAmongFields ? lines.find((line) => !isBlank(line)) : lines[first]) ?? '');
  const fences = lines.flatMap((line, index) => (indentOf(line) <= margin && FENCE.test(line) ? index : []));
  if (fences.length === 0 || lines.slice(0, fences[0]).some((line) => /<<-?\w+$/.test(line))) return lines;

  let [from, to] = [-1, fences[0] ?? 0];
  let longest = 0;
  for (let opening = 0; opening < fences.length; opening += 2) {
    const [start = 0, end = lines.length] = fences.slice(opening, opening + 2);
    const size = lines.slice(start + 1, end).join('').length;
    if (size > longest) [from, to, longest] = [start, end, size];
  }
  return lines.slice(0, to).map((line, index) => (index > from ? line : ''));
}

function withoutPrompts(lines: string[]): string[] {
  const isContent = (line: string) => !isBlank(line) && !isPrompt(line);
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  const margin = indentOf(lines[first] ?? '');
  return lines.map((line, index) => (index < first || (index > last && indentOf(line) <= margin) ? '' : line));
}

const withPlainSpaces = (line: string) =>
  line
    .replace(/^ *\u00A0[ \u00A0]*/, (indent) => ' '.repeat(indent.length))
    .replace(/^ *(?:-[ \u00A0])?[\w-]+:\u00A0/, (field) => field.replaceAll('\u00A0', ' '));

/** Takes off the indent or the `> ` that all lines share. Chats and web pages turn spaces into no-break ones. */
export function withoutMargin(lines: string[]): string[] {
  let spaced = lines.map((line) => (line.includes('\u00A0') ? withPlainSpaces(line) : line));
  if (spaced.every((line) => isBlank(line) || /^ *>/.test(line))) {
    spaced = spaced.map((line) => line.replace(/^ *(?:> ?)+/, ''));
  }
  const filled = spaced.filter((line) => !isBlank(line));
  let margin = /^[ \t]*/.exec(filled[0] ?? '')?.[0] ?? '';
  for (const line of filled)
    while (!line.startsWith(margin)) margin = margin.slice(0, Math.min(-1, indentOf(line) - margin.length));
  return margin ? spaced.map((line) => line.slice(margin.length)) : spaced;
}

/** A chat trims the start of a message, which leaves all but the first line indented. */
function withoutHangingIndent(lines: string[]): string[] {
  const first = lines.findIndex((line) => !isBlank(line));
  if (!/^(?:\w+: [\w./"']+|---)\s*(?:#.*)?$/.test(lines[first] ?? '')) return lines;
  return [...lines.slice(0, first + 1), ...withoutMargin(lines.slice(first + 1))];
}

/** Takes off a Markdown fence with the words around it, shell prompts, and the indent or quote marks of a chat. */
export const unwrap = (text: string): string =>
  [withoutMargin, insideFence, withoutPrompts, withoutMargin, withoutHangingIndent]
    .reduce((lines, step) => step(lines), text.split('\n'))
    .join('\n');
