// Pages of the manual that are made from the code. `--update` writes them.
import { resolve } from 'node:path';
import { format } from 'oxfmt';
import { expect } from 'vitest';

export const code = (value) => `\`${value}\``;

export const tableOf = (head, rows) =>
  [head, head.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

export async function expectPage(page, { title, source, blocks }) {
  const notice = `<!-- Made from ${source} by \`npx vitest run --project unit manual --update\` -->`;
  const made = await format(page, [`# ${title}`, notice, ...blocks].join('\n\n'));
  await expect(made.code).toMatchFileSnapshot(resolve(page));
}
