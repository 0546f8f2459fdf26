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
const SIX = across(REGIONS, zonesOf(REGIONS), zonesOf(REGIONS.slice(0, 5), ['a']));

async function open(page, drawn, baseURL) {
  await page.goto(toLink(drawn, baseURL));
  await page.locator('.react-flow').waitFor();
}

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
  await open(page, across(THREE, zonesOf(THREE), MEMBERS), baseURL);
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
  await open(page, across(THREE, MEMBERS, MEMBERS), baseURL);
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
  await open(page, SIX, baseURL);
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

/** The lanes in which something that shows stands over something else, or over the edge. */
const crowdedLanes = (page) =>
  page.locator('[data-lane]').evaluateAll((lanes) =>
    lanes
      .filter((lane) => {
        const outer = lane.getBoundingClientRect();
        const rects = [...lane.querySelectorAll('.lane-head > *, .lane-counts, .lane-foot')]
          .map((one) => one.getBoundingClientRect())
          .filter(({ height }) => height > 0);
        const meet = (a, b) =>
          a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
        return rects.some(
          (rect, index) =>
            rect.bottom > outer.bottom + 1 ||
            rect.right > outer.right + 1 ||
            rect.top < outer.top - 1 ||
            rects.slice(index + 1).some((other) => meet(rect, other)),
        );
      })
      .map((lane) => lane.dataset.lane),
  );

test('small summaries keep within their lanes, in a preview, a drag and a test too', async ({ app, page, baseURL }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await open(page, SIX, baseURL);
  await expect(app.lane('eu-west-1a')).toContainText('3 workers');
  expect(await crowdedLanes(page)).toEqual([]);

  await page.getByRole('button', { name: /^Move cp-5/ }).hover();
  await expect(app.lane('eu-north-1a')).toContainText('changed');
  await expect(app.lane('eu-north-1b')).not.toContainText('changed');
  expect(await crowdedLanes(page)).toEqual([]);

  await page.mouse.move(0, 0);
  await app.hold(app.palette('etcd'), 'eu-west-2b');
  await expect(page.locator('.dragged')).toContainText('meets goal');
  expect(await crowdedLanes(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await page.mouse.up();

  await app.button('Test failure').click();
  await app.button('Region eu-west-2').click();
  await expect(app.lane('eu-west-2a')).toContainText('down');
  expect(await crowdedLanes(page)).toEqual([]);
});

test('a design that is pasted over another is fitted afresh, and so is its undoing', async ({ app, page, baseURL }) => {
  await open(page, across(['eu-west-1'], ['eu-west-1a'], ['eu-west-1a']), baseURL);
  await app.tab('YAML').click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify(SIX));
  await page.getByRole('textbox', { name: /^YAML/ }).press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
  for (const id of REGIONS) await expect(app.lane(`Region ${id}`)).toBeInViewport({ ratio: 0.99 });
  await app.button('Undo').click();
  await expect(app.chip('cp-1')).toBeInViewport({ ratio: 0.99 });
});

test('a wider panel keeps the selection in view, and no scrolling loses the drawing', async ({
  app,
  page,
  baseURL,
}) => {
  await open(page, across(THREE, zonesOf(THREE), MEMBERS), baseURL);
  await app.chip('cp-5').click();
  await app.tab('Terraform').click();
  await app.button('Download zip').waitFor();
  await expect(app.chip('cp-5')).toBeInViewport({ ratio: 0.99 });

  await app.button('Zone eu-central-1a').hover();
  await page.mouse.wheel(0, 5000);
  await expect(app.chip('cp-3')).not.toBeInViewport();
  await expect(app.lane('Region eu-central-1')).toBeInViewport();
});

test('long zone names keep the end that tells them apart', async ({ app, page, baseURL }) => {
  const zones = [1, 2, 3].map((number) => `the-old-hall-behind-the-loading-bay-on-the-north-side-${number}`);
  const nodes = zones.map((zone, index) => ({ name: `cp-${index}`, roles: ['controller', 'etcd'], zone }));
  await open(page, design({ provider: 'custom', regions: [{ id: 'campus', zones }], nodes, pools: [] }), baseURL);
  const endsInside = (name) => {
    const text = document.createRange();
    text.selectNodeContents(name.firstElementChild.lastChild);
    return text.getBoundingClientRect().right <= name.getBoundingClientRect().right + 1;
  };
  for (const zone of zones) expect(await app.button(`Zone ${zone}`).evaluate(endsInside)).toBe(true);
});

test('in a summary, a test takes down the host that is clicked and not its zone', async ({ app, page, baseURL }) => {
  const zones = zonesOf(['eu-west-1']);
  const hosts = Array.from({ length: 120 }, (_, index) => ({ name: `esx-${index}`, zone: zones[index % 3] }));
  const nodes = hosts
    .slice(-3)
    .map(({ name, zone }) => ({ name: `cp-${name}`, roles: ['controller', 'etcd'], zone, host: name }));
  const pools = [{ name: 'general', hosts: Object.fromEntries(hosts.map(({ name }) => [name, 2])) }];
  await open(page, design({ hosts, nodes, pools }), baseURL);
  await app.button('Test failure').click();
  // It is last by name, and shown for its etcd member.
  await app.button('Host esx-119').click();
  await expect(page.getByRole('region', { name: 'Failure test' })).toContainText('238 of 240');
  await app.expectAccessible();
});

test('zoomed out, the zone of the selected machine is marked in its place', async ({ app, page, baseURL }) => {
  await open(page, across(THREE, zonesOf(THREE), MEMBERS), baseURL);
  await app.chip('cp-2').click();
  await expect(page.locator('[data-lane][data-selected]')).toHaveCount(0);
  await app.button('Zoom out').click();
  await expect(app.chip('cp-2')).toHaveCount(0);
  await expect(page.locator('[data-lane][data-selected]')).toHaveAccessibleName('eu-west-1b');
});
