import type { Loaded } from '@core/codec/load';
import { loadNow } from '@core/codec/load-now';
import type { Result } from '@core/model/problem';

let lastRead: { text: string; reading: Result<Loaded> } | undefined;

export function read(text: string): Result<Loaded> {
  if (lastRead?.text !== text) lastRead = { text, reading: loadNow(text) };
  return lastRead.reading;
}

export const forgetRead = () => void (lastRead = undefined);
