import { expect, test } from './app';

/** Whole on the screen, and with nothing over its middle or its two ends. */
async function expectInSight(locator) {
  await expect(locator).toBeInViewport({ ratio: 0.99 });
  const isUncovered = (element) => {
    const { left, right, top, height } = element.getBoundingClientRect();
    const points = [left + 4, (left + right) / 2, right - 4];
    return points.every((x) => element.contains(document.elementFromPoint(x, top + height / 2)));
  };
  await expect.poll(() => locator.evaluate(isUncovered), { message: `${locator} is covered` }).toBe(true);
}

const SIZES = [
  [320, 568],
  [390, 844],
  [568, 320],
  [667, 375],
  [844, 390],
  [800, 600],
  [820, 1180],
  [1024, 768],
  [1280, 800],
];

test.use({ hasTouch: true });

for (const [width, height] of SIZES) {
  test(`at ${width} × ${height} a lane and every control are in sight, with the inspector open or shut`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await app.start('Three zones, stacked');
    async function expectControlsInSight() {
      for (const name of ['etcd', 'Workers']) await expectInSight(app.palette(name));
      for (const name of ['Untitled', 'Export', 'More']) await expectInSight(app.button(name));
      await expectInSight(app.verdict);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    await expectControlsInSight();
    await expectInSight(app.button('Test failure'));
    await expect(app.lane('eu-west-1a')).toBeInViewport();

    await app.chip('cp-3').click();
    await expectInSight(app.button('Close the inspector'));
    await expectInSight(app.chip('cp-3'));
    await expectControlsInSight();
  });
}

async function addRegion(app, id) {
  await app.run('Add region');
  await app.page.getByRole('option', { name: new RegExp(`^${id}`) }).click();
}

test('the view goes on following the drawing after the inspector has moved it', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 640 });
  await app.start('Three zones, stacked');
  const topOfLane = async () => (await app.lane('eu-west-1a').boundingBox())!.y;
  const top = await topOfLane();
  await page.getByRole('group', { name: 'Pool general' }).first().getByText('general').click();
  await expect.poll(topOfLane).toBeLessThan(top);
  await app.button('Close the inspector').click();
  await expect.poll(topOfLane).toBe(top);

  await addRegion(app, 'eu-west-2');
  for (const id of ['eu-west-1', 'eu-west-2'])
    await expect(page.getByRole('group', { name: `Region ${id}` })).toBeInViewport({ ratio: 0.99 });
});

for (const [view, width, height] of [
  ['a canvas that the user has zoomed', 1280, 800],
  ['a phone', 390, 844],
  ['a phone on its side', 844, 390],
] as const) {
  test(`on ${view}, whatever is added comes into sight`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.start('Three zones, stacked');
    if (width === 1280) await app.button('Zoom in').click();
    await app.chip('cp-1').click();
    await expect(app.button('Close the inspector')).toBeVisible();

    await addRegion(app, 'us-east-1');
    await expectInSight(app.button('Region us-east-1'));
    await app.button('Add zone to us-east-1').dispatchEvent('click');
    await page.getByRole('option', { name: /^us-east-1d/ }).click();
    await expectInSight(app.button('Zone us-east-1d'));

    await app.palette('etcd').click();
    await expectInSight(app.chip('etcd-\\d'));
    await expectInSight(app.palette('etcd'));
  });
}
