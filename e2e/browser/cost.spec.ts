import prices from '../../src/core/providers/aws/prices.json' with { type: 'json' };
import { expect, test } from './app';

const { hourly, nat } = prices;
/** A node's 50 GiB, and the API's balancer, by the hour. */
const [disk, balancer] = [(50 * 0.088) / 730, 0.0252];
const dollars = (perHour: number, decimals = 0) =>
  `$${(730 * perHour).toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals })}`;

test('the cost follows each edit, and breaks down into sums from the catalogue', async ({ app, page }) => {
  await page.goto('./');
  await expect(app.lane('eu-west-1a')).toBeVisible();
  await expect(app.button(/^Cost/)).toBeHidden();

  const node = hourly['m6i.large']['eu-west-1'];
  await app.drag(app.palette('Controller + etcd'), 'eu-west-1a');
  await expect(app.button(/^Cost/)).toHaveText(
    `about ${dollars(node + disk + nat.hourly + balancer)} a month on assumed types`,
  );
  await app.drag(app.palette('Controller + etcd'), 'eu-west-1b');
  await expect(app.button(/^Cost/)).toHaveText(
    `about ${dollars(2 * (node + disk + nat.hourly) + balancer)} a month on assumed types`,
  );

  await app.button(/^Cost/).click();
  const dialog = page.getByRole('dialog', { name: 'Monthly cost' });
  await expect(dialog.getByRole('row', { name: 'Machines' })).toContainText(dollars(2 * node, 2));
  await expect(dialog.getByRole('row', { name: 'NAT gateways' })).toContainText(dollars(2 * nat.hourly, 2));
  await expect(dialog.getByRole('row', { name: 'cp-1' }).first()).toContainText('m6i.large assumed');
  await expect(dialog).toContainText(`USD as of ${prices.asOf}`);
  await expect(dialog.getByRole('row', { name: 'Disks' })).toContainText('$8.80');
  await expect(dialog.getByRole('row', { name: 'Load balancers' })).toContainText('$18.40');
  await expect(dialog).toContainText('Traffic between zones and regions is not counted');
  await app.expectAccessible();
});

test('a machine with no price is named, and makes the total a floor', async ({ app, page }) => {
  await app.start('Find the flaw');
  await app.chip('cp-1').click();
  await page.getByLabel('Machine').fill('p99.48xlarge');
  await page.keyboard.press('Enter');
  await expect(app.button(/^Cost/)).toHaveText(/^at least \$[\d,]+ a month on assumed types, with 1 machine unpriced$/);

  await app.button(/^Cost/).click();
  await expect(page.getByRole('row', { name: 'cp-1 p99' })).toContainText('p99.48xlarge is not in the catalogue');
});

test('a fix that spreads the workers says that traffic is left out, until it is given', async ({ app, page }) => {
  await app.start('One-zone development');
  await page.getByRole('combobox', { name: /^Goal/ }).selectOption('zone');
  const fixes = page.getByRole('list', { name: 'Findings' });
  await expect(fixes).toContainText('before traffic');

  await fixes.getByRole('button', { name: 'Add traffic' }).first().click();
  const field = page.getByRole('textbox', { name: /^Traffic/ });
  await expect(field).toBeFocused();
  await field.fill('lots');
  await field.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('It must be an amount a month, such as 5000 GB or 20 TB.');
  await field.fill('20 TB');
  await field.press('Enter');
  await expect(field).toHaveValue('20480');
  await page.keyboard.press('Escape');
  await expect(fixes).toContainText('a month');
  await expect(fixes).not.toContainText('before traffic');
});
