import { gzipSync } from 'node:zlib';
import { BUDGET_BYTES } from '../../scripts/first-screen-budget.mjs';
import { packFragment } from '../../src/core/codec/link';
import { expect, test } from './app';

const ZONES = ['westeurope-1', 'westeurope-2', 'westeurope-3'];
// Azure has the longest list of machine types, and this type is only there.
const DESIGN = {
  quorate: 1,
  provider: 'azure',
  survive: 'zone',
  regions: [{ id: 'westeurope', zones: ZONES }],
  nodes: ZONES.map((zone, index) => ({ name: `cp-${index + 1}`, roles: ['controller', 'etcd'], zone })),
  pools: [{ name: 'main', machine: 'Standard_A8_v2', count: 6, over: ZONES }],
};

for (const [screen, viewport] of Object.entries({
  desktop: { width: 1280, height: 800 },
  phone: { width: 390, height: 844 },
})) {
  test(`on a ${screen}, the files that the budget counts draw a link's lanes and verdict`, async ({ app, page }) => {
    const html = await (await page.request.get('./')).text();
    const given: string[] = [];
    const held: string[] = [];
    await page.route('**/assets/*', (route) => {
      const name = route.request().url().split('/').at(-1)!;
      if (!html.includes(name) && !name.startsWith('more-machines')) return void held.push(name);
      given.push(name);
      return route.continue();
    });
    await page.setViewportSize(viewport);
    await page.goto(`./${packFragment(Buffer.from(JSON.stringify(DESIGN)))}`, { waitUntil: 'commit' });

    await app.expectVerdict('meets');
    for (const zone of ZONES) await expect(app.lane(zone)).toBeVisible();
    await expect(app.chip('cp-1')).toBeInViewport();
    await expect.poll(() => held).not.toEqual([]);

    expect(given.filter((name) => name.endsWith('.csv'))).toHaveLength(1);
    const files = await Promise.all(given.map(async (name) => (await page.request.get(`assets/${name}`)).body()));
    const bytes = [html, ...files].reduce((total, file) => total + gzipSync(file).length, 0);
    expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
  });
}
