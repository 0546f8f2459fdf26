// `npm run bench` runs every suite, and `npm run bench -- NAME...` those named. It exits 1 if a goal is missed.
import { availableParallelism, cpus } from 'node:os';
import { listOf } from '@core/model/words';
import { readListsBeside } from '../src/cli/lists';
import { table, type Row, type Suite } from './row';
import { advising } from './suites/advice';
import { commands } from './suites/commands';
import { dragging } from './suites/drag';
import { dumps } from './suites/dump';
import { editing } from './suites/edits';
import { manyDesigns } from './suites/fleet';
import { importing } from './suites/import';
import { scaling } from './suites/scaling';
import { suggesting } from './suites/suggest';
import { verdict } from './suites/verdict';
import { workloads } from './suites/workloads';

readListsBeside(import.meta.url);

const SUITES = new Map<string, Suite>([
  ['verdict', verdict],
  ['scaling', scaling],
  ['advice', advising],
  ['commands', commands],
  ['fleet', manyDesigns],
  ['suggest', suggesting],
  ['import', importing],
  ['dump', dumps],
  ['workloads', workloads],
  ['drag', dragging],
  ['edits', editing],
]);

const asked = process.argv.slice(2);
const rows: Row[] = [];
for (const name of asked.length > 0 ? asked : SUITES.keys()) {
  const suite = SUITES.get(name);
  if (!suite) {
    console.error(`There is no suite "${name}". The suites are ${listOf([...SUITES.keys()])}.`);
    process.exit(2);
  }
  console.error(`Measuring ${name}…`);
  rows.push(...(await suite()));
}

console.log(`\nNode ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n\n${table(rows)}`);
process.exitCode = rows.every(({ held }) => held) ? 0 : 1;
