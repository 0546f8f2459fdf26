// `quorate check` on forty designs, beside the same command on one of them.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { printYaml } from '@core/codec/yaml/print';
import { check } from '@core/rules/check';
import { meanBy } from 'es-toolkit';
import { exitStatusOf } from '../../src/cli/report/status';
import { fleet } from '../fleet';
import { withinRatio, type Suite } from '../row';
import { COMMAND, usageOf } from '../usage';

/** Each has another design for its baseline, so that those fail as often as the forty do. */
const ROUNDS = 10;

export const manyDesigns: Suite = async () => {
  const folder = mkdtempSync(join(tmpdir(), 'quorate-bench-'));
  try {
    const designs = fleet(40).map((design) => {
      const file = join(folder, `${design.name}.quorate.yaml`);
      writeFileSync(file, printYaml(design));
      return { file, status: exitStatusOf(check(design)) };
    });
    return ['text', 'json', 'github', 'sarif'].map((format) => {
      const command = [COMMAND, 'check', '--format', format];
      const rounds = designs.slice(0, ROUNDS).map(({ file, status }) => ({
        one: usageOf([...command, file], status).elapsedMs,
        all: usageOf([...command, ...designs.map((each) => each.file)], 1).elapsedMs,
      }));
      const [figure, baseline] = [meanBy(rounds, ({ all }) => all), meanBy(rounds, ({ one }) => one)];
      return withinRatio(
        `quorate check, 40 designs, ${format}`,
        { figure, baseline, of: 'one of them', unit: 'ms' },
        4,
      );
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
};
