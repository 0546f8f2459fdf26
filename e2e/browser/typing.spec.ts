// What is typed is never dropped, and the focus is never lost.
import { expect, test } from './app';
import { linkOf } from './storage';

const [A, B, C] = ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'];
const clickOutside = (page) => page.mouse.click(5, 400);

test('a name that is typed before a drag is taken, and so is the move', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.chip('cp-3').click();
  await page.getByLabel('Name').fill('third');
  await app.drag(app.chip('cp-3'), A);
  await expect(app.chip('third')).toHaveAccessibleName(new RegExp(A));

  const workersIn = (zone) => page.getByRole('spinbutton', { name: `general workers in ${zone}` });
  await app.button(`Zone ${C}`).click();
  await page.getByLabel('Id', { exact: true }).fill('hall');
  await app.drag(page.getByRole('group', { name: 'Pool general' }).last(), B);
  await expect(app.lane('hall')).toBeVisible();
  await expect(workersIn(B)).toHaveValue('4');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('refused text waits with its own node, and the refusal is told', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  const name = page.getByLabel('Name');
  await app.chip('cp-1').click();
  await name.fill('general');
  await app.chip('cp-2').click();
  await expect(page.getByRole('alert')).toContainText('a node and a pool cannot share it');
  await expect(name).toHaveValue('cp-2');

  await page.getByLabel('Host', { exact: true }).fill('rack-2');
  await page.reload();
  await expect(app.chip('cp-2')).toHaveAccessibleName(/on rack-2/);
  await app.chip('cp-1').click();
  await expect(name).toHaveValue('general');
  await name.press('Escape');
  await expect(name).toHaveValue('cp-1');
  await name.press('Escape');
  await expect(page.getByRole('region', { name: 'Inspector' })).toBeHidden();
  await expect(app.chip('cp-1')).toBeFocused();
});

test('a file that is saved by its key holds what was being typed', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.chip('cp-1').click();
  await page.getByLabel('Host', { exact: true }).fill('rack-1');
  const { bytes } = await app.download(() => page.keyboard.press('ControlOrMeta+s'));
  expect(bytes.toString()).toContain('rack-1');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByLabel('Host', { exact: true })).toHaveValue('');
});

test('a reason outlives a click outside, Escape and a reload, for its own risk and design', async ({ app, page }) => {
  await app.start('Find the flaw');
  const reason = page.getByLabel('Reason');
  const open = () => app.finding('quorum-zone-loss').getByRole('button', { name: 'Accept risk' }).click();
  let typed = '';
  for (const leave of [() => clickOutside(page), () => page.keyboard.press('Escape'), () => page.reload()]) {
    await open();
    await expect(reason).toBeFocused();
    await page.keyboard.type(`${typed.length} `);
    typed += `${typed.length} `;
    await leave();
    await expect(reason).toBeHidden();
  }
  await open();
  await expect(reason).toHaveValue(typed);
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();

  await app.run('Start from an example');
  await app.button(/^Find the flaw/).click();
  await open();
  await expect(reason).toHaveValue('');
});

test('settings take their text on a click outside, and keep it unapplied on Escape', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  const [name, header] = [page.getByLabel('Name'), page.getByRole('banner')];
  await app.run('Cluster settings');
  await name.fill('first');
  await clickOutside(page);
  await expect(header).toContainText('first');

  await app.run('Cluster settings');
  await name.fill('second');
  await name.press('Escape');
  await expect(name).toBeHidden();
  await app.run('Cluster settings');
  await name.press('Tab');
  await expect(name).toHaveValue('second');
  await expect(name).toHaveAccessibleDescription(/Not applied/);
  await expect(page).toHaveTitle(/^first/);
  await name.press('Enter');
  await expect(page).toHaveTitle(/^second/);
});

test('text is not applied to another design that opens under its dialog', async ({ app, page }) => {
  await app.start('Find the flaw');
  const link = await linkOf(app);
  await app.run('Start from an example');
  await app.button(/^Three zones, stacked/).click();
  await app.expectVerdict('meets');
  await app.run('Cluster settings');
  await page.getByLabel('Module source').fill('./ours');
  await page.goto(link);
  await app.expectVerdict('fails');
  await app.run('Cluster settings');
  await expect(page.getByLabel('Module source')).toHaveValue('');
  await page.goBack();
  await app.expectVerdict('meets');
  await app.run('Cluster settings');
  await expect(page.getByLabel('Module source')).toHaveValue('./ours');
});

test('Import, Suggest and the search for a region come back as they were left', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  for (const [command, field, text] of [
    ['Import', page.getByRole('textbox', { name: 'Text to import' }), 'token: secret'],
    ['Suggest', page.getByLabel('Workers after the loss'), '17'],
    ['Add region', page.getByRole('combobox', { name: 'Regions' }), 'frankf'],
  ] as const) {
    await app.run(command);
    await field.fill(text);
    await clickOutside(page);
    await expect(field).toBeHidden();
    await app.run(command);
    await expect(field).toHaveValue(text);
    await app.button('Close').click();
  }
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain('secret');
});

test('a long reason leaves its buttons in view, and the focus outlives controls that go', async ({ app, page }) => {
  await app.start('Find the flaw');
  const finding = app.finding('quorum-zone-loss');
  async function accept() {
    await finding.getByRole('button', { name: 'Accept risk' }).click();
    await page.getByLabel('Reason').fill(`${'w'.repeat(1000)}${'\nline'.repeat(199)}`);
    await app.button('Accept').click();
    await expect(finding).toBeFocused();
  }
  await accept();
  await expect(app.button('Withdraw')).toBeInViewport({ ratio: 1 });
  await app.button('Withdraw').press('Enter');
  await expect(finding).toBeFocused();

  await accept();
  await finding.getByRole('button', { name: 'Fixes' }).press('Enter');
  await expect(finding).toBeFocused();
  await app.run('Cluster settings');
  const remove = app.button(/^Remove quorum-zone-loss/);
  await remove.focus();
  await expect(remove).toBeInViewport({ ratio: 1 });
  const overflow = await page.locator('.dialog-body').evaluate((body) => body.scrollWidth - body.clientWidth);
  expect(overflow).toBe(0);
  await remove.press('Enter');
  await expect(page.getByRole('dialog')).toBeFocused();
  await page.keyboard.press('Escape');

  await app.button('Undo').click();
  await app.button('Redo').click();
  await page.keyboard.press('1');
  await expect(app.chip('etcd-4')).toBeVisible();
});
