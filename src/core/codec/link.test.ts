import { crc32, deflateRawSync } from 'node:zlib';
import { anyAwkwardDesign } from '@testing/arbitraries';
import { cluster, ZONES } from '@testing/designs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packFragment, toLink } from './link';
import { checksumOf } from './link-format';
import { load } from './load';
import { loadLink } from './load-link';

const BASE = 'https://example.com/quorate/';
const DESIGN = cluster([1, 1, 1]);
const LINK = toLink(DESIGN, BASE);
const wrapped = (separator) => LINK.match(/.{1,60}/g).join(separator);
const packed = (text) => packFragment(Buffer.from(text));

test('design → link → design changes nothing', async () => {
  await fc.assert(
    fc.asyncProperty(anyAwkwardDesign({ unknowns: true, managed: true }), async (design) => {
      const link = toLink(design, `${BASE}#old`);
      expect(link).toMatch(/^https:\/\/example\.com\/quorate\/#q1\.[\w-]+\.[\da-f]{8}$/);
      expect(await loadLink(link)).toEqual({ ok: true, value: design });
    }),
  );
});

test('three zones with external etcd take under 700 characters', () => {
  const nodes = ZONES.flatMap((zone, index) => [
    { name: `cp-${index + 1}`, roles: ['controller'], zone },
    { name: `etcd-${index + 4}`, roles: ['etcd'], zone },
  ]);
  expect(toLink(cluster([], { name: 'shop-prod', nodes, needs: { workers: 4 } }), BASE).length).toBeLessThan(700);
});

test('the checksum is CRC-32', () => {
  expect(parseInt(checksumOf('a-payload'), 16)).toBe(crc32('a-payload'));
});

test.each([
  ...['.', ',', ')', '!', '?', '…', '".', '\n'].map((mark) => LINK + mark),
  `<${LINK}>`,
  `[our cluster](${LINK})`,
  `Quorate: ${LINK} and tell me what you think`,
  `\`\`\`\n${LINK}\n\`\`\``,
  `$ quorate link shop.quorate.yaml\n${LINK}\n`,
  LINK.slice(BASE.length),
  LINK.slice(BASE.length + 1),
  LINK.replace('#', '%23'),
  LINK.replace(/[_.-]/g, '\\$&'),
  ...['\n', '\r\n    ', '\n> ', '%0A', '%20'].map(wrapped),
  Buffer.from(`\uFEFF${LINK}\r\n`, 'utf16le'),
])('reads a link as it arrives: %#', async (input) => {
  expect((await load(input)).value?.design).toEqual(DESIGN);
});

test('a link cut anywhere is refused as one', async () => {
  for (let length = BASE.length; length < LINK.length; length++) {
    expect((await load(LINK.slice(0, length))).problems).toMatchObject([{ code: 'cut-link' }]);
  }
});

test('a damaged link never gives another design', async () => {
  const damage = fc.tuple(
    fc.integer({ min: BASE.length, max: LINK.length }),
    fc.nat(3),
    fc.stringMatching(/^[\w.#% -]{0,3}$/),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), async (damages) => {
      const loaded = await loadLink(
        damages.reduce((link, [at, cut, added]) => link.slice(0, at) + added + link.slice(at + cut), LINK),
      );
      if (loaded.ok) expect(loaded.value).toEqual(DESIGN);
      else expect(['cut-link', 'damaged-link', 'newer-version']).toContain(loaded.problems[0].code);
    }),
    { numRuns: 3000 },
  );
});

test('noise with a right checksum is refused', async () => {
  await fc.assert(
    fc.asyncProperty(fc.stringMatching(/^[\w-]{0,200}$/), async (payload) => {
      expect((await loadLink(`#q1.${payload}.${checksumOf(payload)}`)).problems[0].code).toBe('damaged-link');
    }),
    { numRuns: 1000 },
  );
});

test.each([
  [LINK.replace('#q1', '#q2'), 'newer-version'],
  [packed('{"quorate":99}'), 'newer-version'],
  [packed('null'), 'damaged-link'],
  [packed('{"quorate":1,"provider":"aws","pools":[{"name":"p","count":-1}]}'), 'invalid'],
  [packed(`{"quorate":1,"provider":"aws","x-a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`), 'past-limit'],
  [packed(`{"quorate":1,"provider":"aws"}${' '.repeat(2 ** 20)}`), 'past-limit'],
])('what a link holds is checked like a file: %#', async (link, code) => {
  const loaded = await loadLink(link);
  expect(loaded).toMatchObject({ problems: [{ code }] });
  expect(loaded.problems[0].message).toMatchSnapshot();
});

const linkOf = (deflated) => `#q1.${deflated.toString('base64url')}.${checksumOf(deflated.toString('base64url'))}`;

test('unpacking stops at the limit, and never reaches what is wrong far beyond it', async () => {
  const deflated = deflateRawSync(Buffer.alloc(2 ** 25, ' '));
  expect((await loadLink(linkOf(deflated.subarray(0, -10)))).problems[0].code).toBe('past-limit');
});

test.each([
  ['a stream that stops short', deflateRawSync('{"quorate":1,"provider":"aws"}').subarray(0, -1)],
  ['bytes that are not UTF-8', deflateRawSync(Buffer.from('{"quorate":1,"provider":"aws","name":"\xff"}', 'latin1'))],
])('%s under a right checksum is damage', async (_, deflated) => {
  expect((await loadLink(linkOf(deflated))).problems[0].code).toBe('damaged-link');
});
