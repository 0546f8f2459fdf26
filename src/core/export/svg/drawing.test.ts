import { anyAwkwardDesign } from '@testing/arbitraries';
import { cluster, design, stacked, workers, ZONES } from '@testing/designs';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, it } from 'vitest';
import { check } from '../../rules/check';
import { drawingSvg } from './drawing';

/** Reads strictly: malformed XML throws. */
function read(drawn) {
  const [tags, texts, titles] = [[], [], []];
  const parser = new SaxesParser({ xmlns: true });
  parser.on('opentag', (tag) => tags.push(tag));
  parser.on('text', (text) => text !== '\n' && (tags.at(-1)?.name === 'title' ? titles : texts).push(text));
  parser.write(drawingSvg(drawn)).close();
  return { tags, texts, titles, all: texts.join(' ') };
}

it('shows the verdict, the goal, the cost, and every zone and machine', () => {
  const { texts, all } = read(cluster([1, 1, 1], { name: 'shop' }));
  expect(texts).toEqual(expect.arrayContaining([...ZONES, 'cp-1', 'cp-2', 'cp-3', 'general', 'NO FINDINGS']));
  expect(all).toMatch(/shop · AWS Survives any zone, with 66% of its cores .* about \$[\d,]+ a month/);
  expect(all).toContain('Goal: survive the loss of a zone');
});

it('gives a finding the same number on its zone and in the list', () => {
  const drawn = cluster([2, 1], { pools: [workers([3, 3, 3])] });
  const { texts, all } = read(drawn);
  const [{ title, detail }] = check(drawn).findings;
  expect(texts.filter((text) => text === '1')).toHaveLength(2);
  expect(texts.indexOf('1')).toBeGreaterThan(texts.indexOf('eu-west-1a'));
  expect(texts.indexOf('1')).toBeLessThan(texts.indexOf('eu-west-1b'));
  expect(all).toContain(`1 ${title} ${detail}`);
});

it('gives each round trip with its basis, source and date', () => {
  const regions = ['eu-west-1', 'eu-central-1', 'ap-southeast-6', 'moon'].map((id) => ({ id, zones: [`${id}a`] }));
  const { texts, all } = read(
    design({
      regions,
      nodes: stacked(
        [1, 1, 1, 1],
        regions.map(({ zones }) => zones[0]),
      ),
    }),
  );
  expect(texts).toEqual(expect.arrayContaining(['measured', 'estimated', 'unknown']));
  expect(all).toMatch(/eu-west-1 and eu-central-1: [\d.]+ ms \(measured: cloudping.co, 2025-07-17\)/);
});

it('passes no verdict on a page without machines', () => {
  expect(read(design({ regions: [] })).all).toMatch(/No machines yet.*NO FINDINGS/);
});

it('cuts a long name, and keeps it whole in the title', () => {
  const name = `${'W'.repeat(60)}-17`;
  const { texts, titles } = read(design({ nodes: [{ name, roles: ['etcd'], zone: ZONES[0] }] }));
  expect(texts).toContainEqual(expect.stringMatching(/^W{4,10}…W*-17$/));
  expect(titles).toContainEqual(expect.stringContaining(name));
});

it('replaces what XML cannot hold', () => {
  const reason = 'a\u0000b\ud800c\uffff ]]> </svg>';
  const drawn = { ...cluster([2, 1]), accepted: [{ rule: 'quorum-zone-loss', at: ZONES, reason }] };
  expect(read(drawn).texts).toContain('Risk accepted: a\ufffdb\ufffdc\ufffd ]]> </svg>');
});

it('is well-formed and self-contained, with names as text, for any design', () => {
  const shapes = ['svg', 'title', 'g', 'rect', 'circle', 'path', 'polyline', 'text'];
  fc.assert(
    fc.property(anyAwkwardDesign({ unknowns: true, managed: true }), (drawn) => {
      const { tags, titles } = read(drawn);
      expect(tags.filter(({ name }) => !shapes.includes(name))).toEqual([]);
      const attributes = tags.flatMap((tag) =>
        Object.values(tag.attributes).map(({ name, value }) => `${name}=${value}`),
      );
      expect(attributes.filter((attribute) => /href|url\(|NaN|undefined|Infinity/.test(attribute))).toEqual([]);
      for (const { name } of [drawn, ...drawn.nodes, ...drawn.pools]) {
        expect(
          titles.some((title) => title.startsWith(name)),
          name,
        ).toBe(true);
      }
    }),
    { numRuns: 50 },
  );
});

it("says each card's machine, and each lane's endpoint, NAT and share of the cores", () => {
  const svg = drawingSvg(cluster([2, 1, 0]));
  const times = (text) => svg.split(`>${text}<`).length - 1;
  expect(['m6i.xlarge · 4 cores · 16 GiB', '33% of cores', 'API', 'NAT'].map(times)).toEqual([3, 3, 2, 3]);
});
