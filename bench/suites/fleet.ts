// `quorate check` on forty designs, beside the same command on the first of them.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { printYaml } from '@core/codec/yaml/print';
import { fleet } from '../fleet';
import { median } from '../measure';
import { withinRatio, type Suite } from '../row';
import { COMMAND, usageOf } from '../usage';

const ROUNDS = 7;

export const manyDesigns: Suite = async () => {
  const folder = mkdtempSync(join(tmpdir(), 'quorate-bench-'));
  try {
    const files = fleet(40).map((design) => {
      const file = join(folder, `${design.name}.quorate.yaml`);
      writeFileSync(file, printYaml(design));
      return file;
    });
    return ['text', 'json', 'github', 'sarif'].map((format) => {
      const check = [COMMAND, 'check', '--format', format];
      const rounds = Array.from({ length: ROUNDS }, () => ({
        one: usageOf([...check, ...files.slice(0, 1)]).ms,
        all: usageOf([...check, ...files], 1).ms,
      }));
      const [figure, baseline] = [median(rounds.map(({ all }) => all)), median(rounds.map(({ one }) => one))];
      return withinRatio(`quorate check, 40 designs, ${format}`, { figure, baseline, of: '1 design', unit: 'ms' }, 4);
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
};
