import { getSystemErrorMap } from 'node:util';
import type { Problems } from '@core/model/problem';
import { plural } from '@core/model/words';

/** For a system error, its cause alone: "permission denied". */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return cause ? `${cause}.` : error.message;
}

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code;

/** A fault at a known place in a file. */
export class InputError extends Error {
  readonly file: string;
  readonly line?: number;

  constructor(file: string, line: number | undefined, message: string) {
    super(`${file}${line === undefined ? '' : `:${line}`}: ${message}`);
    this.file = file;
    this.line = line;
  }
}

/** Any error that a command throws ends it with status 2. This one gives the first problem as `file:line: cause`. */
export function inputError(label: string, [{ line, message }, ...rest]: Problems): Error {
  const more =
    rest.length > 0
      ? ` (${rest.length < 20 ? plural(rest.length, 'more problem') : 'Many more problems'} after this one.)`
      : '';
  return new InputError(label, line, message + more);
}
