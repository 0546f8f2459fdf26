import { toLink } from '../../src/core/codec/link';
import { design } from '../../src/testing/designs';
import { expect, test } from './app';
import { holdBackFile } from './hold-back';

const REGIONS = ['eu-west-1', 'eu-west-2', 'eu-central-1', 'eu-west-3', 'eu-north-1', 'eu-south-1'];
const zonesOf = (regions: string[], letters = ['a', 'b', 'c']) =>
  regions.flatMap((id) => letters.map((one) => id + one));

const across = (regions: string[], used: string[], members: string[]) =>
  design({
    survive: 'region',
    regions: regions.map((id) => ({ id, zones: zonesOf([id]).map((zone) => ({ id: zone })) })),
    nodes: members.map((zone, index) => ({ name: `cp-${index + 1}`, roles: ['controller', 'etcd'], zone })),
    pools: [{ name: 'general', zones: Object.fromEntries(used.map((zone) => [zone, 3])) }],
  });

const THREE = REGIONS.slice(0, 3);
const MEMBERS = zonesOf(THREE, ['a', 'b']).slice(0, 5);

/** The height on the screen of the smallest letters in these elements. */
const smallestText = (locator) =>
  locator.evaluateAll((elements) => {
    const sizes = elements
      .flatMap((element) => [element, ...element.querySelectorAll('*')])
      .filter((one) => [...one.childNodes].some(({ nodeType, textContent }) => nodeType === 3 && textContent.trim()))
      .filter((one) => one.checkVisibility({ visibilityProperty: true }))
      .map(
        (one) => (parseFloat(getComputedStyle(one).fontSize) * one.getBoundingClientRect().height) / one.offsetHeight,
      );
    return sizes.length > 0 ? Math.min(...sizes) : NaN;
  });

test.use({ viewport: { width: 1280, height: 800 } });

test('three regions of three zones fit a laptop, with names of 12 px or more', async ({ app, page, baseURL }) => {
  await page.goto(toLink(across(THREE, zonesOf(THREE), MEMBERS), baseURL!));
  await page.locator('.react-flow').waitFor();
  for (const id of THREE) await expect(app.lane(`Region ${id}`)).toBeInViewport({ ratio: 0.99 });
  const names = page.locator('.lane-name, .region-name > button, .pool-name, .chip-words > :first-child');
  expect(await smallestText(names)).toBeGreaterThanOrEqual(12);

  await expect(app.chip('cp-1')).toContainText('m6i.large');
  await expect(app.lane('Pool general').first()).toContainText(/m6i\.xlarge.*4 cores · 16 GiB/);
  await expect(app.lane('eu-west-1a')).toContainText('11% of cores');
  await expect(page.getByRole('img', { name: /API's endpoint/ })).toHaveCount(5);
  await expect(page.getByRole('img', { name: /NAT gateway/ })).toHaveCount(9);

  await app.lane('Region eu-west-1').getByText('1.01 ms between zones, typical').focus();
  await expect(page.getByRole('tooltip')).toContainText('2019');
  await page.keyboard.press('Escape');
  await app.expectAccessible();

  // The test's answers take room from the drawing, and must not hide what is down.
  await page
    .getByRole('row', { name: /^eu-central-1c/ })
    .getByRole('button')
    .click();
  await expect(page.getByRole('region', { name: 'Failure test' })).toBeVisible();
  await expect(app.lane('eu-central-1c')).toBeInViewport({ ratio: 0.99 });
});

test('an empty lane is narrow, opens for a drag, and takes the drop', async ({ app, page, baseURL }) => {
  await page.goto(toLink(across(THREE, MEMBERS, MEMBERS), baseURL!));
  await page.locator('.react-flow').waitFor();
  const widthOf = async (zone: string) => (await app.lane(zone).boundingBox())!.width;
  const narrow = await widthOf('eu-west-1c');
  expect(narrow).toBeLessThan((await widthOf('eu-west-1a')) / 2);

  await app.hold(app.chip('cp-1'), 'eu-west-1c');
  await expect.poll(() => widthOf('eu-west-1c')).toBeGreaterThan(narrow + 40);
  await expect(app.lane('eu-west-1c')).toContainText('meets goal');
  await page.mouse.up();
  await expect(app.chip('cp-1')).toHaveAccessibleName(/eu-west-1c$/);
});

test('six regions open as summaries that can be read, dropped on and zoomed into', async ({ app, page, baseURL }) => {
  await page.goto(toLink(across(REGIONS, zonesOf(REGIONS), zonesOf(REGIONS.slice(0, 5), ['a'])), baseURL!));
  await page.locator('.react-flow').waitFor();
  for (const id of REGIONS) await expect(app.lane(`Region ${id}`)).toBeInViewport({ ratio: 0.99 });
  const machinesIn = (zone: string) => app.lane(zone).getByRole('list', { name: 'Machines' }).getByRole('listitem');
  await expect(machinesIn('eu-west-1a')).toHaveText(['1 controller', '1 etcd', '3 workers']);
  await expect(app.chip('cp-1')).toHaveCount(0);
  expect(await smallestText(page.locator('.canvas-flow'))).toBeGreaterThan(10.9);
  await app.expectAccessible();

  await app.drag(app.palette('etcd'), 'eu-south-1b');
  await expect(machinesIn('eu-south-1b')).toHaveText(['1 etcd', '3 workers']);

  await app.button('Zoom in on eu-north-1a').press('Enter');
  await expect(app.chip('cp-5')).toBeInViewport({ ratio: 0.99 });
  await expect(app.button('Zone eu-north-1a')).toBeFocused();
  await page.keyboard.press('f');
  await expect(app.chip('cp-5')).toHaveCount(0);
});

test('a phone shows the whole cluster at a glance, and a tap goes to the zone', async ({ app, page, baseURL }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(toLink(across(THREE, zonesOf(THREE), MEMBERS), baseURL!));
  await expect(page.getByRole('navigation', { name: 'Zones' })).toBeInViewport({ ratio: 0.99 });
  await app.expectAccessible();
  await app.button('Go to eu-central-1a').click();
  await expect(app.chip('cp-5')).toBeInViewport({ ratio: 0.99 });
});

test('the drawing works before React Flow has come, which then takes over with the focus where it was', async ({
  app,
  page,
}) => {
  const release = await holdBackFile(page, 'Flow-*.js');
  await app.start('Three zones, stacked');
  await app.drag(app.chip('cp-2'), 'eu-west-1c');
  await app.expectVerdict('fails');
  await expect(app.chip('cp-2')).toBeFocused();
  const before = await app.chip('cp-2').boundingBox();
  await expect(page.locator('.react-flow')).toHaveCount(0);

  release();
  await page.locator('.react-flow').waitFor();
  await expect(app.chip('cp-2')).toBeFocused();
  expect(await app.chip('cp-2').boundingBox()).toEqual(before);
});
