import { LIMITS } from '../model/limits';
import { ok, refuse, type Result } from '../model/problem';
import { readAmountOf } from '../model/typed-amount';
import { formatNumber } from '../model/words';

/** GB a month as people type them: "5000", "5,000 GB", "20 TB". The clouds bill a TB as 1,024 GB, like memory. */
export function readTraffic(text: string): Result<number> {
  const read = readAmountOf('memoryGiB', text);
  if (!read.ok) return refuse('It must be an amount a month, such as 5000 GB or 20 TB.');
  return read.value <= LIMITS.trafficGB
    ? ok(read.value)
    : refuse(`It must be at most ${formatNumber(LIMITS.trafficGB)} GB.`);
}
