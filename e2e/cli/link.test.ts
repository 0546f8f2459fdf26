import { loadLink } from '@core/codec/load-link';
import { cluster } from '@testing/designs';
import { expect, test } from 'vitest';
import { quorate } from './quorate';

const design = cluster([2, 1, 0]);

test('prints a link to the local app that holds the design, whatever its verdict', async () => {
  const { status, stdout, stderr } = quorate(['link', '-'], { input: design });
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:4680\/#q1\.\S+\n$/);
  expect((await loadLink(stdout)).value).toEqual(design);
});

test('takes a link as FILE, and moves it to another base', () => {
  const local = quorate(['link', '-'], { input: design }).stdout.trim();
  const { stdout } = quorate(['link', local, '--base', 'https://example.com/quorate/#old']);
  expect(stdout).toBe(`https://example.com/quorate/${new URL(local).hash}\n`);
  expect(quorate(['link', local.slice(0, -20)])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^quorate: link: This link is cut short/),
  });
});
