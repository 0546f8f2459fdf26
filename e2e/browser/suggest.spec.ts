import { NOT_READY_MEMBER } from '../../src/testing/cluster-files';
import { expect, test } from './app';

async function openSuggest(app) {
  await app.button(/^Suggest/).click();
  const dialog = app.page.getByRole('dialog', { name: 'Suggest a layout' });
  return { dialog, options: dialog.getByRole('list', { name: 'Suggestions' }).getByRole('listitem') };
}

async function choose(dialog, field: string, search: string) {
  await dialog.getByRole('button', { name: field }).click();
  await dialog.page().keyboard.type(search);
  await dialog.page().keyboard.press('Enter');
}

const amountIn = (text: string, before: string) => Number(text.split(`${before} $`)[1].split(' ')[0].replace(',', ''));

test('finds where a cluster around Frankfurt survives a region, and what that does to commits and cost', async ({
  app,
}) => {
  await app.start('Three zones, stacked');
  const costBefore = amountIn(await app.button(/^Cost/).innerText(), 'about');

  const { dialog, options } = await openSuggest(app);
  await dialog.getByLabel('Survive the loss of').selectOption('a region');
  await choose(dialog, 'Home region', 'frankf');
  await expect(options).toHaveCount(5);
  const best = options.first();
  await expect(best).toContainText('Frankfurt, Zurich and Paris');
  await expect(best).toContainText(/12.4 ms\s*measured: cloudping.co, 2025-07-17/);
  await expect(best).toContainText(/9.6 to 12 ms\s*network only, against 1.01 ms now/);
  const added = amountIn(await best.innerText(), 'adds about');
  await app.expectAccessible();

  await best.getByRole('button', { name: 'Open' }).click();
  await app.expectVerdict('meets');
  await expect(app.verdict).toContainText('Survives any region');
  await expect(app.verdict).toContainText('commits take at least 9.6 ms');
  await expect(app.lane('eu-west-3a')).toBeVisible();
  const costAfter = amountIn(await app.button(/^Cost/).innerText(), 'about');
  expect(Math.abs(costAfter - costBefore - added)).toBeLessThanOrEqual(1);
});

test('keeps to the chosen countries, and says why when they are too few', async ({ app, page }) => {
  await page.goto('./');
  const { dialog, options } = await openSuggest(app);
  await dialog.getByLabel('Survive the loss of').selectOption('a region');
  await choose(dialog, 'Home region', 'germany');

  await choose(dialog, 'Keep data in', 'France');
  await expect(dialog.getByRole('status')).toContainText('(Germany or France) leaves AWS only 2 regions');
  await choose(dialog, 'Keep data in', 'Italy');
  await expect(options).toHaveText([/Frankfurt, (Paris and Milan|Milan and Paris)/]);

  await dialog.getByLabel('Workers after the loss').fill('10');
  await page.keyboard.press('Enter');
  await expect(options).toContainText('15 workers');
  await dialog.getByLabel('Workers after the loss').fill('lots');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('whole number');
});

test('moves the home with the provider, and explains custom sites', async ({ app, page }) => {
  await page.goto('./');
  const { dialog, options } = await openSuggest(app);
  await dialog.getByLabel('Provider').selectOption('Azure');
  await expect(dialog.getByRole('button', { name: 'Home region' })).toContainText('northeurope');

  await dialog.getByRole('button', { name: 'Home region' }).click();
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(options).toHaveCount(3);

  await dialog.getByLabel('Provider').selectOption('Custom sites');
  await expect(dialog.getByRole('status')).toContainText('Custom sites have no catalogue');
});

test("keeps an imported cluster's workers, and calls no smaller ones a saving", async ({ app, page }) => {
  await page.goto('./');
  await app.expectVerdict('empty');
  await app.run('Import');
  await page.getByRole('textbox', { name: 'Text to import' }).fill(NOT_READY_MEMBER);
  await app.button('Read').click();
  await app.button('Open as a new design').click();
  await app.tab('Terraform').click();

  const { dialog, options } = await openSuggest(app);
  const best = options.first();
  await expect(best).toContainText(/unknown amount.*NAT gateways unpriced.*3 workers \(m5.2xlarge\)/);
  await expect(best).not.toContainText('like for like');
  await dialog.getByLabel('Keep the capacity').uncheck();
  await expect(best).toContainText(/lower, but with less capacity.*not like for like.*against 3 × m5.2xlarge/);
  await best.getByRole('button', { name: 'Open' }).click();
  await expect(app.tab('Findings')).toHaveAttribute('aria-selected', 'true');
});
