import { closest, distance } from 'fastest-levenshtein';

// Made once, and only for a fraction: that takes longer than many a verdict.
let numbers: Intl.NumberFormat | undefined;

export const formatNumber = (value: number): string =>
  Number.isSafeInteger(value)
    ? String(value).replace(/\B(?=(?:\d{3})+$)/g, ',')
    : (numbers ??= new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 })).format(value);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

/** "a, b and c". Past `most` items the rest are counted. */
export function listOf(items: readonly string[], conjunction: 'and' | 'or' = 'and', most = Infinity): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** Leaves out what is not there. Where two figures would meet, a word parts them: "needs 2. 2 pods" reads as 2.2. */
export const joinSentences = (sentences: readonly (string | false | undefined)[]): string =>
  sentences
    .filter(Boolean)
    .join(' ')
    .replace(/(?<=\d\.) (?=\d)/g, ' Also, ');

/** A sentence to append, with its leading space, or nothing when no known word is near. */
export function didYouMean(word: string, known: readonly string[]): string {
  if (known.length === 0 || word.length > 100) return '';
  const nearest = known.find((other) => other.toLowerCase() === word.toLowerCase()) ?? closest(word, known);
  const isNear = distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 3);
  return isNear ? ` Did you mean "${nearest}"?` : '';
}
