// The manual's list of commands is made here, from their own help. `--update` writes it into the page.
import { readFileSync } from 'node:fs';
import { capitalised } from '@core/model/words';
import { Command, Help } from 'commander';
import { countBy } from 'es-toolkit';
import { format } from 'oxfmt';
import { expect, test } from 'vitest';
import { loadCommands } from './commands';

const PAGE = 'docs/command-line.md';

const plain = (text) => text.replace(/[<>]/g, '').replaceAll('"', '');

const lineOf = (option) =>
  `- \`${plain(option.flags)}\`: ${plain(new Help().optionDescription(option)).replace(/http:[^)]+/, '`$&`')}`;

/** An option that this many commands have is explained once. */
const SHARED_BY = 3;

function listOf(commands) {
  const counts = countBy(
    commands.flatMap(({ options }) => options),
    lineOf,
  );
  const isShared = (option) => counts[lineOf(option)] >= SHARED_BY;
  const entries = commands.map((command) => {
    const inUsage = command.options.flatMap((option) =>
      option.mandatory ? option.flags : isShared(option) ? `[${option.flags}]` : [],
    );
    const usage = [command.name(), command.usage().replace(/\[options\] ?/, ''), ...inUsage].filter(Boolean).join(' ');
    const described = command.registeredArguments.filter(({ description }) => description);
    return [
      `**\`${plain(usage)}\`**: ${capitalised(command.description())}.\n`,
      ...described.map((argument) => `- \`${argument.name()}\`: ${argument.description}`),
      ...command.options.filter((option) => !isShared(option)).map(lineOf),
    ].join('\n');
  });
  const shared = Object.keys(counts).filter((line) => counts[line] >= SHARED_BY);
  return [...entries, 'Those in brackets mean the same wherever they stand:', shared.join('\n')].join('\n\n');
}

test('the manual gives each command as its help does', async () => {
  const program = new Command('quorate');
  for (const register of await loadCommands()) register(program);
  const [before, , after] = readFileSync(PAGE, 'utf8').split(/(?<=^<!-- Made from .*\n)|(?=^<!-- End of what)/m);
  const made = await format(PAGE, listOf(program.commands));
  await expect(`${before}\n${made.code}\n${after}`).toMatchFileSnapshot(`../../${PAGE}`);
});
