import { toLink } from '../../src/core/codec/link';
import { emptyDesign } from '../../src/core/model/defaults';
import { expect, test } from './app';
import { holdBack } from './hold-back';

const lossesOn = (page) => page.getByRole('region', { name: 'Losses' });
const dockOn = (page) => page.getByRole('region', { name: 'Failure test' });
const topOf = (page) => page.getByRole('main').evaluate((main) => main.offsetTop);

test('a first verdict is plain, says what it rests on, and leads to the rest', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await expect(app.verdict.getByRole('heading')).toHaveText('Survives any zone, with 66% of its cores');
  await expect(app.verdict).toContainText('One worker is taken to be enough.');
  await expect(app.verdict.getByRole('button')).toHaveText(['Set needs', 'See every loss']);
  await expect(page.getByRole('checkbox')).toHaveCount(0);
  await expect(app.tab('Workloads')).toHaveCount(0);
  await app.verdict.getByText(/^1\.01 ms/).hover();
  await expect(page.getByRole('tooltip')).toContainText('2019');

  await app.button('Set needs').click();
  await page.getByRole('textbox', { name: 'Workers needed' }).fill('3');
  await page.getByRole('checkbox', { name: /^Also during maintenance/ }).check();
  await app.button('Done').click();
  await expect(app.verdict).toContainText('Needs 3 workers after a loss.');
  const maintenance = page.getByRole('checkbox', { name: 'during maintenance', exact: true });
  await maintenance.uncheck();
  await app.expectVerdict('meets');
  await expect(maintenance).toBeFocused();
});

for (const [width, height, most] of [
  [1280, 800, 130],
  [844, 390, 120],
  [390, 844, 210],
]) {
  test(`at ${width} × ${height} the header is low, and keeps its height whatever the verdict`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await app.start('Three zones, stacked');
    const top = await topOf(page);
    expect(top).toBeLessThanOrEqual(most);
    await app.palette('etcd').click();
    await app.expectVerdict('fails');
    expect(await topOf(page)).toBe(top);
    const cost = app.button(/^Cost: /);
    expect(await cost.evaluate((line) => line.scrollHeight - line.clientHeight)).toBeLessThan(3);
  });
}

test('pointing at a loss plays it and changes nothing else, and a click makes a test of it', async ({ app, page }) => {
  await app.start('Find the flaw');
  const row = (name: string) => lossesOn(page).getByRole('row', { name: new RegExp(`^${name}`) });
  await expect(app.finding('quorum-zone-loss').getByRole('list', { name: 'Fixes' })).toBeVisible();
  await app.button('See every loss').click();
  await expect(lossesOn(page)).toBeFocused();
  await expect(row('eu-west-1a')).toBeInViewport();
  const place = await app.lane('eu-west-1b').boundingBox();

  await row('eu-west-1a').hover();
  await expect(app.chip('cp-1')).toHaveAccessibleName(/down$/);
  await expect(app.button('Edit')).toHaveAttribute('aria-pressed', 'true');
  await expect(dockOn(page)).toHaveCount(0);
  await expect(lossesOn(page)).toBeFocused();
  expect(await app.lane('eu-west-1b').boundingBox()).toEqual(place);
  await app.verdict.getByRole('heading').hover();
  await expect(app.chip('cp-1')).toHaveAccessibleName(/eu-west-1a$/);

  await row('eu-west-1b').getByRole('cell').first().click();
  await expect(app.verdict.getByRole('heading')).toHaveText('Survives this test, with 66% of its cores');
  await expect(app.verdict).toContainText("The design's verdict: Does not survive");
  await app.expectVerdict('fails');
  await expect(row('eu-west-1b')).toHaveAttribute('aria-current');
  // Another loss is played over the test, which then comes back.
  await row('eu-west-1a').hover();
  await expect(app.lane('eu-west-1a')).toHaveAttribute('data-state', 'down');
  await expect(dockOn(page).getByRole('heading')).toHaveText('eu-west-1b down');
  await app.verdict.getByRole('heading').hover();
  await expect(app.lane('eu-west-1b')).toHaveAttribute('data-state', 'down');
  // The starter is still the only edit.
  await app.button('Undo').click();
  await app.expectVerdict('empty');
});

test('the same by keys, from another tab', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.tab('Latency').click();
  await page.keyboard.press('e');
  await expect(lossesOn(page)).toBeFocused();
  for (const key of ['Tab', 'ArrowDown']) await page.keyboard.press(key);
  await expect(app.lane('eu-west-1a')).toHaveAttribute('data-state', 'down');
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(app.verdict.getByRole('heading')).toHaveText('Fails this test: etcd has no quorum');
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(app.verdict.getByRole('heading')).toContainText('Survives any zone');
  await expect(app.lane('eu-west-1a')).not.toHaveAttribute('data-state');
});

test('among hundreds of hosts the table stays short, and any one is found', async ({ app, page, baseURL }) => {
  const zones = ['a', 'b', 'c'];
  const hosts = Array.from({ length: 250 }, (_, index) => ({ name: `esx-${index}`, zone: zones[index % 3] }));
  const design = {
    ...emptyDesign('custom'),
    regions: [{ id: 'dc', zones: zones.map((id) => ({ id })) }],
    hosts,
    nodes: zones.map((zone, index) => ({
      name: `cp-${zone}`,
      roles: ['controller', 'etcd'],
      zone,
      host: `esx-${index}`,
    })),
    pools: [{ name: 'general', hosts: Object.fromEntries(hosts.map(({ name }) => [name, 2])) }],
  };
  await page.goto(toLink(design, baseURL!));
  const names = lossesOn(page).getByRole('rowheader');
  await expect(names).toHaveText(['Any one node', 'Any one host', ...zones, 'dc']);
  await page.getByRole('searchbox', { name: 'Search the losses' }).fill('esx-217');
  await expect(names).toHaveText(['Host esx-217']);
  await names.click();
  await expect(app.verdict).toContainText('esx-217 down');
  await expect(dockOn(page)).toContainText('498 of 500');
});

test('on a small phone a test leaves room for the drawing, and its result is in the header', async ({ app, page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await app.start('Three zones, stacked');
  await app.button('See every loss').click();
  await lossesOn(page).getByRole('button', { name: 'eu-west-1a' }).click();
  await expect(app.verdict).toContainText('Survives this test');
  expect((await dockOn(page).boundingBox())!.y - (await topOf(page))).toBeGreaterThan(240);
  await expect(dockOn(page).getByText('4 of 6')).toBeInViewport({ ratio: 1 });
  await app.expectAccessible();
});

test('the table stays in view while findings come in above it, and no test passes before its workloads', async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 568 });
  const release = await holdBack(page, 'workloads');
  await app.start('A cluster with workloads');
  const zone = lossesOn(page).getByRole('button', { name: 'eu-west-1a' });
  await app.button('See every loss').click();
  await zone.click();
  await expect(app.verdict.locator('[data-test-result]')).toHaveAttribute('data-test-result', 'waiting');

  await app.button('See every loss').click();
  release();
  await expect(app.finding('workload-degraded')).toContainText('No fix');
  await expect(zone).toBeInViewport();
  await expect(app.verdict).toContainText('Survives this test');
});
