import type { Command } from 'commander';

/** In the order of `--help`. */
const COMMANDS = {
  serve: () => import('./serve'),
  check: () => import('./check'),
  export: () => import('./export'),
  link: () => import('./link'),
  fmt: () => import('./fmt'),
  simulate: () => import('./simulate'),
  'ok-to-stop': () => import('./ok-to-stop'),
  fix: () => import('./fix'),
  import: () => import('./import'),
  plan: () => import('./plan'),
  suggest: () => import('./suggest'),
  compare: () => import('./compare'),
};

/** Only the command that is named, since loading them all takes longer than most need to run. Without one, all. */
export function loadCommands(wanted?: string) {
  const all = Object.entries(COMMANDS);
  const named = all.filter(([name]) => name === wanted);
  return Promise.all(
    (named.length > 0 ? named : all).map(async ([name, load]) => {
      const { define } = await load();
      return (program: Command) => define(program.command(name));
    }),
  );
}
