import { PROPOSERS } from '@core/advice/fixes';
import { load } from '@core/codec/load';
import { RULES } from '@core/rules';
import { check } from '@core/rules/check';
import { WORKLOAD_RULES } from '@core/rules/workload-report';
import { renderMarkdown, textOf } from '@testing/markdown';
import { lexer } from 'marked';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, test } from 'vitest';
import { Prose } from './Prose';
import { PAGE_IDS, rulePage } from './rule-pages';

const FOLDER = 'src/core/rules';
const ids = [...RULES, ...WORKLOAD_RULES].map(({ id }) => id).toSorted((a, b) => (a < b ? -1 : 1));
const read = (path) => readFileSync(path, 'utf8');
const sorted = (names: string[]) => names.toSorted();
const filesWith = (pattern) =>
  sorted(readdirSync(FOLDER).filter((name) => name.endsWith('.ts') && pattern.test(read(`${FOLDER}/${name}`))));

test('each rule has a file, a test, a page, a row in the index and its fixes, and none of those lacks its rule', () => {
  expect(filesWith(/^export const \w+(: (Design|Workload)?Rule\b| = quorumLossRule)/m)).toEqual(
    sorted(ids.map((id) => `${id}.ts`)),
  );
  expect(filesWith(/^testRule\(/m)).toEqual(sorted(ids.map((id) => `${id}.test.ts`)));
  expect(sorted(PAGE_IDS)).toEqual(ids);
  expect(sorted(read('docs/rules.md').match(/(?<=^\| \[[\w-]+\]\(rules\/)[\w-]+/gm) ?? [])).toEqual(ids);
  expect(sorted([...PROPOSERS.keys()])).toEqual(ids);
});

describe.each(ids)('the page of %s', (id) => {
  const markdown = read(`docs/rules/${id}.md`);
  const words = (html) => textOf(html.replaceAll('&#x27;', "'")).replace(/\s/g, '');

  test('has its parts, and its links lead somewhere', () => {
    expect(markdown.match(/^#+ (?!Sources$).*/gm)).toEqual([`# ${id}`, '## Why', '## What to do', '## Example']);
    const paths = markdown.match(/(?<=\]\()(?!https:)[^)#]+/g) ?? [];
    expect(paths.filter((path) => !existsSync(`docs/rules/${path}`))).toEqual([]);
  });

  test('quotes what the rule says of its example', async () => {
    const { body, example } = rulePage(id);
    const { findings } = check((await load(example)).value.design);
    const quoted = lexer(body)
      .find(({ type }) => type === 'blockquote')
      .text.replaceAll('\n', ' ');
    expect(findings.find(({ rule }) => rule === id)?.message).toBe(quoted);
  });

  test('reads the same in the app', () => {
    const shown = renderToStaticMarkup(createElement(Prose, { markdown: rulePage(id).body, link: (_, text) => text }));
    expect(id + words(shown)).toBe(words(renderMarkdown(markdown)));
  });
});
