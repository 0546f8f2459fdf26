import { spawnSync } from 'node:child_process';

export const COMMAND = 'dist-cli/quorate.js';

const REPORT_USAGE = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
`)}`;

/** Of Node with these arguments: processor time on all threads, start-up included, the time on the clock, and the peak of resident memory. */
export function usageOf(args: string[], expectedStatus = 0) {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
  });
  const elapsedMs = performance.now() - start;
  if (status !== expectedStatus) throw new Error(`${args.join(' ')} failed. ${output[2]}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(output[3] ?? '');
  return { ms: (userCPUTime + systemCPUTime) / 1000, elapsedMs, MB: maxRSS / 1000, said: output[2] ?? '' };
}
