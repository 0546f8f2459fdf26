import { toLink } from '../../src/core/codec/link';
import { emptyDesign } from '../../src/core/model/defaults';
import { expect, test } from './app';

const answersOn = (page) => page.getByRole('region', { name: 'Failure test' }).locator('dd strong');

test('"Show me" plays the failure of a finding, and the design stays as it is', async ({ app, page }) => {
  await app.start('Find the flaw');
  await app.finding('quorum-zone-loss').getByRole('button', { name: 'Show me' }).click();
  await expect(answersOn(page)).toHaveText(['No', 'No', '4 of 6']);
  await expect(app.chip('cp-1')).toHaveAccessibleName(/down$/);

  await app.chip('cp-1').press('Delete');
  await app.chip('cp-1').press('ArrowRight');
  await app.button('Edit').click();
  await expect(app.chip('cp-1')).toHaveAccessibleName('cp-1, controller + etcd, eu-west-1a');
});

test('nodes, zones and regions are clicked down, with the commit time as it is then', async ({ app, page }) => {
  await app.start('Three regions');
  await app.button('Test failure').click();
  const dock = page.getByRole('region', { name: 'Failure test' });
  await expect(dock.getByText('11.3 to 12.4 ms')).toHaveAccessibleDescription('measured: cloudping.co, 2025-07-17');

  await app.chip('cp-2').click();
  await expect(answersOn(page)).toHaveText(['Yes', 'Yes', '6 of 6']);
  await expect(dock).toContainText('at least 17.7 ms');
  await app.button('Region eu-west-2').click();
  await expect(answersOn(page)).toHaveText(['No', 'No', '4 of 6']);
  await app.button('Bring all back').click();
  await app.button('Zone eu-west-3a').click();
  await expect(answersOn(page)).toHaveText(['Yes', 'Yes', '4 of 6']);
});

test('a site goes down apart from the zone that shares its id', async ({ app, page, baseURL }) => {
  const regions = [
    { id: 'dc', zones: [{ id: 'dc' }, { id: 'dc-b' }] },
    { id: 'far', zones: [{ id: 'far' }] },
  ];
  const nodes = ['dc', 'dc-b', 'far'].map((zone) => ({ name: `cp-${zone}`, roles: ['controller', 'etcd'], zone }));
  await page.goto(toLink({ ...emptyDesign('custom'), regions, nodes }, baseURL!));
  await app.button('region dc').click();
  await expect(answersOn(page)).toHaveText(['No', 'No', '0 of 0']);
  await page.getByRole('group', { name: 'Region dc' }).locator('.region-name').click();
  await page.locator('[data-selection]').and(app.button('Zone dc')).click();
  await expect(page.getByRole('region', { name: 'Failure test' }).getByRole('heading')).toHaveText('zone dc down');
  await expect(answersOn(page)).toHaveText(['Yes', 'Yes', '0 of 0']);
});

test('a zone that is cut off with its quorum keeps taking writes', async ({ app, page }) => {
  await app.start('Find the flaw');
  await app.button('Test failure').click();
  await app.button('Cut eu-west-1a off').click();
  await expect(answersOn(page)).toHaveText(['Yes', 'Yes', '2 of 6']);
  await expect(app.lane('eu-west-1b')).toContainText('cut off');
});

test('a host goes down with its nodes', async ({ app, page }) => {
  await app.start('Find the flaw');
  for (const name of ['cp-1', 'cp-2']) {
    await app.chip(name).click();
    await page.getByLabel('Host', { exact: true }).fill('rack-1');
    await page.keyboard.press('Enter');
  }
  await app.button('Test failure').click();
  await app.chip('rack-1').click();
  await expect(answersOn(page)).toHaveText(['No', 'No', '6 of 6']);
});

test('workers go down one at a time, on the card that is clicked', async ({ app, page }) => {
  await app.start('Find the flaw');
  await app.button('Test failure').click();
  const cards = page.getByRole('group', { name: 'Pool general' });
  const takeOne = () => cards.first().getByText('general').click();
  await takeOne();
  await expect(cards.locator('strong')).toHaveText(['1 of 2', '2', '2']);
  await takeOne();
  await expect(cards.locator('strong')).toHaveText(['0 of 2', '2', '2']);
  await expect(answersOn(page)).toHaveText(['Yes', 'Yes', '4 of 6']);
  await app.button('Bring back a worker of general in eu-west-1a').click();
  await expect(answersOn(page)).toHaveText(['Yes', 'Yes', '5 of 6']);
});

test('a fix that is previewed meets the same failure', async ({ app, page }) => {
  await app.start('Find the flaw');
  await app.finding('quorum-zone-loss').getByRole('button', { name: 'Show me' }).click();
  await expect(answersOn(page)).toHaveText(['No', 'No', '4 of 6']);
  await app.finding('quorum-zone-loss').getByRole('button', { name: /^Move/ }).first().focus();
  await expect(app.button(/, moved, /)).toHaveText([/^cp-2.*moved here$/, /^cp-3.*moved here$/]);
  await expect(app.button(/, moved, up$/)).toHaveCount(2);
  await expect(answersOn(page)).toHaveText(['Yes', 'Yes', '4 of 6']);
});

test('a node that an undo removes is no longer down', async ({ app, page }) => {
  await app.start('Find the flaw');
  await app.palette('etcd').click();
  await app.button('Test failure').click();
  await app.chip('etcd-4').click();
  const title = page.getByRole('region', { name: 'Failure test' }).getByRole('heading');
  await expect(title).toHaveText('etcd-4 down');
  await app.button('Undo').click();
  await expect(title).toHaveText('Nothing is down');
});

test('long host names leave the dock readable, on a laptop and a phone', async ({ app, page, baseURL }) => {
  const hosts = [1, 2, 3, 4, 5].map(
    (index) => `esx-${index}.rack-${index}.frankfurt.datacentre.infrastructure.example.com`,
  );
  const nodes = hosts.map((host, index) => ({ name: `etcd-${index}`, roles: ['etcd' as const], zone: 'hall', host }));
  const regions = [{ id: 'site', zones: [{ id: 'hall' }] }];
  await page.goto(toLink({ ...emptyDesign('custom'), regions, nodes }, baseURL!));
  await app.button('Test failure').click();
  for (const host of hosts) await app.chip(host).click();

  const dock = page.getByRole('region', { name: 'Failure test' });
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await app.button('End the test').scrollIntoViewIfNeeded();
    await expect(app.button('End the test')).toBeInViewport({ ratio: 1 });
    expect(await dock.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    const title = (await dock.getByRole('heading').boundingBox())!;
    expect(title.width).toBeGreaterThan(2 * title.height);
  }
});
