import { expect, test } from './app';

test('a pool in several regions cannot be spread, and stays as it is', async ({ app, page }) => {
  await app.start('Three regions');
  await page.getByRole('group', { name: 'Pool general' }).first().getByText('general').click();
  await page.getByLabel('Placement').selectOption('Spread');
  await expect(page.getByRole('alert')).toHaveText('A spread pool stays in one region, and eu-west-3a is in another.');
  await app.expectVerdict('meets');
});

test('zones follow the id of their region', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.button('Region eu-west-1').click();
  await page.getByLabel('Id', { exact: true }).fill('eu-central-1');
  await page.keyboard.press('Enter');
  await expect(app.chip('cp-2')).toHaveAccessibleName(/eu-central-1b/);
  await expect(app.finding('not-in-catalog')).toHaveCount(0);
});

test('after a delete, the focus goes to what held it', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.button('Zone eu-west-1c').click();
  await app.button('Delete').click();
  await expect(app.button('Region eu-west-1')).toBeFocused();
  await page.keyboard.press('Delete');
  await expect(app.palette('etcd')).toBeFocused();
});

test('"Done" does not close the settings over a refused value', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.run('Cluster settings');
  await page.getByLabel('Pod CIDR').fill('10.244.0.0');
  await page.keyboard.press('Tab');
  await app.button('Done').click();
  await expect(page.getByLabel('Pod CIDR')).toBeFocused();
  await page.getByLabel('Pod CIDR').fill('10.244.0.0/16');
  await page.keyboard.press('Tab');
  await app.button('Done').click();
  await expect(page.getByRole('dialog')).toBeHidden();
});
