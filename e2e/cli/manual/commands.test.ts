// No shell is started: a line is only parsed, `quorate` is run, and a fixture stands for any other program's output.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONTROL_PLANE, fixture, listedNode, nodeList, ZONE_LABEL } from '@testing/cluster-files';
import { cluster, ZONES } from '@testing/designs';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { BIN, quorate, scratch } from '../quorate';
import { serving } from '../serving';
import { blocksOf, PAGES } from './pages';

const [KOPS_CLUSTER, ...KOPS_GROUPS] = fixture('kops.yaml').split(/^---\n/m);

const EKS = fixture('eks.tf').replace('module "kiln"', 'module "eks"');

const NODES = nodeList(
  ...[ZONES[0], ZONES[0], ZONES[1]].map((zone, n) =>
    listedNode(`cp-${n + 1}`, { ...CONTROL_PLANE, [ZONE_LABEL]: zone }),
  ),
  ...ZONES.map((zone, n) => listedNode(`worker-${n + 1}`, { [ZONE_LABEL]: zone })),
);

/** The files that the manual's commands name. */
const FILES = {
  'cluster.quorate.yaml': cluster([1, 1, 1]),
  'old.quorate.yaml': cluster([2, 1, 0]),
  'new.quorate.yaml': cluster([1, 1, 1]),
  'prod.quorate.yaml': cluster([1, 1, 1]),
  'staging.quorate.yaml': cluster([2, 1, 0]),
  'proposed.quorate.yaml': cluster([2, 1, 0], { survive: 'node' }),
  'nodes.json': NODES,
  'cluster.yaml': KOPS_CLUSTER,
  'groups.yaml': KOPS_GROUPS.join('---\n'),
  'infra/prod/main.tf': EKS,
  'infra/staging/main.tf': EKS,
  'env/prod.tfvars': 'region = "eu-west-1"\n',
};

const terraformJson = (name) => readFileSync(`src/core/import/readers/terraform-json/fixtures/${name}.json`, 'utf8');

const OUTPUTS = [
  [
    /^kubectl get nodes,pods,/,
    readFileSync('src/core/import/readers/workloads/fixtures/brokers-two-and-one.json', 'utf8'),
  ],
  [/^kubectl get nodes .*-o json/, NODES],
  [/^kubectl get nodes .*--show-labels/, fixture('nodes.txt')],
  [/^terraform show -json$/, terraformJson('machines-state')],
  [/^terraform show -json plan/, terraformJson('machines-replace-one')],
  [/^kops get /, fixture('kops.yaml')],
];

const outputOf = (words) => OUTPUTS.find(([pattern]) => pattern.test(words.join(' ')))?.[1];

/** Each command of a line, with the file that it writes to and whether it feeds the next. */
function commandsOf(line) {
  const commands = [{ words: [] }];
  const tokens = parse(line.replace(/^\$ /, ''));
  while (tokens.length > 0) {
    const [token, last] = [tokens.shift(), commands.at(-1)];
    if (typeof token === 'string') last.words.push(token);
    else if (token.op === '>') last.file = tokens.shift();
    else if (token.op) commands.push({ words: [], isFed: token.op === '|' });
  }
  return commands;
}

const commandsIn = (page) =>
  blocksOf(page, /^(?:sh|bash|shell|console)$/)
    .map((block) => block.replaceAll('\\\n', ' '))
    .flatMap((block) => block.match(/^\$ .*/gm) ?? block.split('\n'))
    .flatMap(commandsOf);

/** What a `console` block shows under its commands. A line that is only "…" stands for some that are left out. */
const shownIn = (page) =>
  blocksOf(page, /^console$/)
    .flatMap((block) => block.split(/^(?:\$ .*|…)$/m))
    .map((lines) => lines.replace(/^\n|\n$/g, ''))
    .filter(Boolean);

const isOurs = ({ words }) => words[0] === 'quorate';

test.each(PAGES.filter((page) => commandsIn(page).some(isOurs)))('the commands of %s work as shown', async (page) => {
  const cwd = scratch(FILES);
  let output;
  let printed = '';
  for (const command of commandsIn(page)) {
    const { words, file, isFed } = command;
    const [, name, ...args] = words;
    if (!isOurs(command)) output = outputOf(words);
    else if (name === 'serve') expect((await fetch(await serving(process.execPath, [BIN], cwd, args))).ok).toBe(true);
    else {
      if (isFed) expect(output, `Add a fixture for what feeds "${words.join(' ')}"`).toBeDefined();
      const { status, stdout, stderr } = quorate([name, ...args], { cwd, input: isFed ? output : '' });
      expect(['check', 'ok-to-stop'].includes(name) ? [0, 1] : [0], `${words.join(' ')}\n${stderr}`).toContain(status);
      output = stdout;
      printed += stderr + stdout;
    }
    if (file && output) writeFileSync(join(cwd, file), output);
  }
  for (const shown of shownIn(page)) expect(printed).toContain(shown);
});
