import { styleText } from 'node:util';

const withNewline = (text: string) => (text.endsWith('\n') ? text : `${text}\n`);

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * Users' text stays text: what a terminal would obey is shown as an escape. So is what GitHub's runner would obey in a
 * log, which is `::` at the start of a line and `##[` anywhere.
 */
export const plainText = (text: string): string =>
  text
    .replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, escaped)
    .replace(/:(?=:)(?<=^[^\S\n]*:)|(?<=##)\[/gm, escaped);

/** A result, on standard output, as it is. */
export const print = (text: string): void => void process.stdout.write(withNewline(text));

export const printJson = (value: unknown): void => print(plainText(JSON.stringify(value, null, 2)));

/** Anything else, on standard error. */
export const printNote = (text: string): void => void process.stderr.write(withNewline(plainText(text)));

const hasColour = () => process.stdout.isTTY && process.env.NO_COLOR === undefined && process.env.TERM !== 'dumb';

/** Styles text for standard output, if that is a terminal. */
export const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
  hasColour() ? styleText(style, text, { validateStream: false }) : text;
