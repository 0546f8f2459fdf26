// Takes the manual's pictures from the built app and command: npm run pictures
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { toLink } from '../../src/core/codec/link';
import { printYaml } from '../../src/core/codec/yaml/print';
import { cluster, design } from '../../src/testing/designs';
import { expect, test } from '../browser/app';
import { SHOP } from '../browser/shop-dump';

const take = (subject, name: string) => subject.screenshot({ path: `docs/pictures/${name}.png` });

/** The price comes last, and React Flow has taken over by then. */
async function settled({ page }) {
  await page.locator('.react-flow').waitFor();
  await expect(page.getByRole('button', { name: /a month/ })).toBeVisible();
  await expect(page.locator('[aria-busy=true], [data-old]')).toHaveCount(0);
}

const pointAt = (page, zone: string) => page.getByRole('row', { name: new RegExp(`^${zone}`) }).hover();

test('three regions', async ({ app, page, baseURL }) => {
  const regions = ['eu-west-1', 'eu-west-2', 'eu-west-3'];
  const zonesOf = (id: string) => ['a', 'b', 'c'].map((letter) => id + letter);
  const members = regions.flatMap((id) => zonesOf(id).slice(0, 2)).slice(0, 5);
  const shop = design({
    name: 'shop-prod',
    survive: 'region',
    needs: { cpu: 96 },
    regions: regions.map((id) => ({ id, zones: zonesOf(id).map((zone) => ({ id: zone })) })),
    nodes: members.map((zone, at) => ({
      name: `cp-${at + 1}`,
      roles: ['controller', 'etcd'],
      zone,
      machine: 'm6i.large',
    })),
    pools: [
      {
        name: 'general',
        machine: 'm6i.2xlarge',
        zones: Object.fromEntries(regions.flatMap(zonesOf).map((zone) => [zone, 2])),
      },
    ],
  });
  await page.goto(toLink(shop, baseURL!));
  await settled(app);
  await pointAt(page, 'eu-west-2b');
  await expect(app.lane('eu-west-2b')).toHaveAttribute('data-state', 'down');
  await take(page, 'three-regions');
});

test('design', async ({ app, page, baseURL }) => {
  await page.setViewportSize({ width: 1280, height: 640 });
  await page.goto(toLink(cluster([2, 1, 0], { name: 'shop-prod' }), baseURL!));
  await settled(app);
  await expect(page.getByRole('button', { name: /^Move cp-2/ })).toBeVisible();
  await app.hold(app.chip('cp-2'), 'eu-west-1c');
  const lane = (await app.lane('eu-west-1c').boundingBox())!;
  await page.mouse.move(lane.x + 44, lane.y + 80);
  await expect(app.lane('eu-west-1c')).toContainText('meets goal');
  await take(page, 'design');
});

test('audit', async ({ app, page }) => {
  await page.goto('./');
  await app.button('Import').click();
  await app.importPasted(SHOP);
  await app.expectVerdict('fails');
  await settled(app);
  await app.button('Show me').first().click();
  await expect(page.getByRole('region', { name: 'Failure test' })).toContainText('shop/broker');
  await settled(app);
  await take(page, 'audit');
});

const listed = (name: string, role: string, zone: string) =>
  `${name}  Ready  ${role}  40d  v1.33.2  node.kubernetes.io/instance-type=m6i.xlarge,` +
  `topology.kubernetes.io/region=eu-west-1,topology.kubernetes.io/zone=eu-west-1${zone}`;

test('change', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('./');
  await app.button('Import').click();
  const running = [
    ...['a', 'a', 'b'].map((zone, at) => listed(`cp-${at + 1}`, 'control-plane', zone)),
    ...['a', 'a', 'b', 'b', 'c', 'c'].map((zone, at) => listed(`worker-${at + 1}`, '<none>', zone)),
  ];
  await app.importPasted(['NAME  STATUS  ROLES  AGE  VERSION  LABELS', ...running].join('\n'));
  await page.getByRole('button', { name: /^Move cp-2 to eu-west-1c/ }).click();
  await app.button('Plan the change').click();
  await page.getByRole('list', { name: 'Steps' }).scrollIntoViewIfNeeded();
  await settled(app);
  await take(page, 'change');
});

test('sheet', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 1100 });
  await app.start('Three zones, stacked');
  await app.button(/^Suggest/).click();
  await page.getByRole('dialog').getByLabel('Survive the loss of').selectOption('region');
  for (const at of [0, 1])
    await page
      .getByRole('checkbox', { name: /^Compare / })
      .nth(at)
      .check();
  await app.button('Decision sheet').click();
  const sheet = page.getByRole('dialog', { name: 'Decision sheet' });
  await sheet.getByRole('textbox', { name: /^Traffic/ }).fill('9000');
  await page.keyboard.press('Enter');
  await expect(sheet).toContainText('Between regions');
  await sheet.getByRole('img', { name: 'The layout of C' }).evaluate((image: HTMLImageElement) => image.decode());
  await take(sheet, 'sheet');
});

test('guard', async ({ page }, { outputDir }) => {
  const files = { 'base/prod': cluster([1, 1, 1]), prod: cluster([2, 1, 0], { survive: 'node' }) };
  mkdirSync(`${outputDir}/base`, { recursive: true });
  for (const [name, one] of Object.entries(files)) writeFileSync(`${outputDir}/${name}.quorate.yaml`, printYaml(one));
  const words = ['check', 'prod.quorate.yaml', '--against', 'base'];
  const { stdout, status } = spawnSync('node', [resolve('dist-cli/quorate.js'), ...words], {
    cwd: outputDir,
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  await page.goto('about:blank');
  await page.setContent(
    '<pre style="width: 960px; margin: 0; padding: 24px; background: #171b23; color: #e9ecf2; font: 14px/1.5 monospace; white-space: pre-wrap">',
  );
  const terminal = page.locator('pre');
  await terminal.evaluate((pre, text) => (pre.textContent = text), `$ quorate ${words.join(' ')}\n${stdout}`);
  await take(terminal, 'guard');
});
