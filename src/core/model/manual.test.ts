import { code, expectPage, tableOf } from '@testing/manual';
import { test } from 'vitest';
import { allocatable, size } from './capacity';
import { listOf } from './words';
import { DESIGN, NODE, POOL, REGION } from './design';
import { BUDGET, VARIANT, WORKLOAD } from './workloads';

const TABLES = {
  'Top level': DESIGN,
  'A region': REGION,
  'A node': NODE,
  'A pool': POOL,
  'A workload': WORKLOAD,
  'A budget': BUDGET,
  'A size': size.fields,
  'What is allocatable': allocatable.fields,
};

function rowOf(path, { about, presence, choices, since, otherwise, default: value, fields }) {
  const values = typeof choices?.[0] === 'string' && `Takes ${listOf(choices.map(code), 'or')}.`;
  const table = Object.keys(TABLES).find((title) => TABLES[title] === fields);
  const see = table && `See [${table.toLowerCase()}](#${table.toLowerCase().replaceAll(' ', '-')}).`;
  const implied = otherwise ?? (value === undefined ? '' : Array.isArray(value) ? 'empty' : code(value));
  const name = presence === 'required' ? `**${code(path)}**` : code(path);
  return [name, [about, values, see].filter(Boolean).join(' '), implied, since ?? ''];
}

const rowsOf = (fields, above = '') =>
  Object.entries(fields).flatMap(([name, field]) => [
    rowOf(above + name, field),
    // A variant's fields are a workload's.
    ...([...Object.values(TABLES), VARIANT].includes(field.fields)
      ? []
      : rowsOf(field.fields ?? {}, `${above}${name}.`)),
  ]);

test('the manual gives each field as it is declared', () =>
  expectPage('docs/fields.md', {
    title: 'Fields',
    source: 'src/core/model/design.ts',
    blocks: [
      'Every field of [the design file](design-file.md). Those in bold are required. "Since" is the [version](compatibility.md) that added it.',
      ...Object.entries(TABLES).flatMap(([title, fields]) => [
        `## ${title}`,
        tableOf(['Field', 'Meaning', 'Default', 'Since'], rowsOf(fields)),
      ]),
    ],
  }));
