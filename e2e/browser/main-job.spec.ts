import { strFromU8, unzipSync } from 'fflate';
import { appOn, expect, test, watchForTrouble } from './app';
import { linkOf } from './storage';

test.use({ reducedMotion: 'no-preference' });

const ZONES = ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'];
const [A, B, C] = ZONES;

function mainTfIn({ bytes }) {
  const files = unzipSync(bytes);
  return strFromU8(files[Object.keys(files).find((path) => /^([^/]+\/)?main\.tf$/.test(path))!]);
}

/** "cp-1 eu-west-1a" for each node that the Terraform places. */
const placedIn = (terraform) =>
  [...terraform.matchAll(/^\s*"?((?:cp|etcd)-\d+)"?\s+= \{[^}]*zone\s+= "([^"]+)"/gm)].map(
    ([, name, zone]) => `${name} ${zone}`,
  );

test('draw 2+1, see it fail, mend it, read the Terraform and send the link', async ({
  app,
  page,
  browser,
  baseURL,
}) => {
  await page.goto('./');
  for (const zone of [A, A, B]) await app.drag(app.palette('Controller + etcd'), zone);
  for (const zone of ZONES) await app.drag(app.palette('Workers'), zone);
  await app.expectVerdict('fails');
  await expect(app.finding('quorum-zone-loss')).toContainText('1 of 3 etcd members is left and 2 are needed');

  await app.drag(app.chip('cp-2'), C);
  await app.expectVerdict('meets');
  await app.button('Undo').click();
  await app.expectVerdict('fails');
  await app.button('Redo').click();
  await app.expectVerdict('meets');

  await app.chip('cp-2').click();
  await app.tab('Terraform').click();
  await expect(page.locator('.monaco-editor .view-lines')).toContainText('10.0.32.12');
  const zip = await app.download(() => app.run('Terraform folder'));
  expect(placedIn(mainTfIn(zip))).toEqual([`cp-1 ${A}`, `cp-2 ${C}`, `cp-3 ${B}`]);

  const link = await linkOf(app);
  expect(link.length).toBeLessThan(700);
  const teammate = appOn(await (await browser.newContext()).newPage());
  const trouble = watchForTrouble(teammate.page, new URL(baseURL!).origin);
  await teammate.page.goto(link);
  await teammate.expectVerdict('meets');
  await expect(teammate.chip('cp-2')).toHaveAccessibleName(`cp-2, controller + etcd, ${C}`);
  expect(trouble).toEqual([]);
  await teammate.page.context().close();
});

const EXTERNAL_ETCD = [`etcd-1 ${A}`, `etcd-2 ${B}`, `etcd-3 ${C}`, `cp-4 ${A}`, `cp-5 ${B}`];

test('design external etcd from an empty page, and download its Terraform', async ({ app, page }) => {
  await page.goto('./');
  for (const zone of ZONES) await app.drag(app.palette('etcd'), zone);
  await expect(app.finding('controller-missing')).toBeVisible();
  for (const zone of [A, B]) await app.drag(app.palette('Controller'), zone);
  for (const zone of ZONES) await app.drag(app.palette('Workers'), zone);
  await app.expectVerdict('meets');

  await app.button('Export').click();
  const zip = await app.download(() => page.getByRole('menuitem', { name: 'Terraform' }).click());
  expect(placedIn(mainTfIn(zip)).toSorted()).toEqual(EXTERNAL_ETCD.toSorted());
});

test('the same from the keyboard alone, with moves and verdicts announced', async ({ app, page }) => {
  const { keyboard } = page;
  async function tabTo(target, key = 'Tab') {
    for (
      let presses = 0;
      presses < 60 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      await keyboard.press(key);
    }
    await expect(target).toBeFocused();
  }
  const announced = page.locator('[data-announcement]');

  await page.goto('./');
  for (const [kind, count] of [
    ['etcd', 3],
    ['Controller', 2],
    ['Workers', 3],
  ] as const) {
    await tabTo(app.palette(kind));
    for (let added = 0; added < count; added++) await keyboard.press('Enter');
  }
  await app.expectVerdict('meets');

  await tabTo(app.chip('etcd-2'));
  await keyboard.press('ArrowLeft');
  await expect(announced).toHaveText(`Moved etcd-2 to ${A}. Does not survive the loss of ${A}.`);
  await expect(app.chip('etcd-2')).toBeFocused();
  await keyboard.press('ArrowRight');
  await expect(announced).toHaveText(`Moved etcd-2 to ${B}. Survives the loss of any zone.`);

  await keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Inspector' })).toBeFocused();
  await keyboard.press('Escape');
  await expect(app.chip('etcd-2')).toBeFocused();

  await tabTo(app.button('Export'), 'Shift+Tab');
  await keyboard.press('Enter');
  await expect(page.getByRole('menuitem', { name: 'Terraform' })).toBeFocused();
  const zip = await app.download(() => keyboard.press('Enter'));
  expect(placedIn(mainTfIn(zip)).toSorted()).toEqual(EXTERNAL_ETCD.toSorted());
});
