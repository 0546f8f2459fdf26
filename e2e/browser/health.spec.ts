import { toLink } from '../../src/core/codec/link';
import { design, stacked, ZONES } from '../../src/testing/designs';
import { expect, test } from './app';

const [A, B] = ZONES;
const answerOn = (page) => page.getByRole('region', { name: 'OK to stop', exact: true });
const box = (within, name: string) => within.getByRole('checkbox', { name, exact: true });

test('a member is marked down, and then no other may be stopped', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.chip('cp-1').click();
  await expect(answerOn(page)).toHaveAttribute('data-ok', 'yes');
  await box(page, 'Only etcd down').check();
  await expect(app.chip('cp-1')).toHaveAccessibleName(/, etcd down$/);
  await box(page, 'Down').check();
  await expect(app.chip('cp-1')).toHaveAccessibleName(/a, down$/);
  await app.expectVerdict('fails');

  await app.button(`Zone ${B}`).click();
  await expect(answerOn(page)).toHaveAttribute('data-ok', 'no');
  await expect(answerOn(page)).toContainText('Bring back or replace cp-1');
  await expect(app.chip('cp-2')).toContainText('keep up');
  await app.expectAccessible();

  await app.button(/^No other control plane node may be stopped/).click();
  const rows = page.getByRole('list', { name: 'Answers' }).getByRole('listitem');
  await expect(rows.first()).toHaveText(/^cp-2.*Not OK$/);
  await app.expectAccessible();
  await app.button('Close').click();

  await app.button('Test failure').click();
  await app.chip('cp-2').click();
  await app.button('Bring all back').click();
  await expect(app.chip('cp-1')).toHaveAccessibleName(/down$/);
  await expect(page.getByRole('region', { name: 'Failure test' })).toContainText('2 of 3 voters');

  await app.button('Edit').click();
  await app.chip('cp-1').click();
  await box(page, 'Down').uncheck();
  await app.expectVerdict('meets');
  await expect(app.button(/may be stopped/)).toHaveCount(0);
});

test('machines that may each be stopped may not be together, as the maintenance goal says', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.run('What is OK to stop');
  await page.getByRole('searchbox').fill('cp-');
  const together = page.getByRole('region', { name: 'OK to stop together' });
  await page.getByRole('checkbox', { name: /^cp-1/ }).check();
  await expect(together).toHaveAttribute('data-ok', 'yes');
  await page.getByRole('checkbox', { name: /^cp-2/ }).check();
  await expect(together).toHaveAttribute('data-ok', 'no');
  await app.button('Close').click();

  await app.run('Ask for the goal during maintenance');
  await expect(box(page, 'during maintenance')).toBeChecked();
  await app.expectVerdict('fails');
  await expect(app.verdict).toContainText('during maintenance');
  await expect(page.getByRole('table', { name: /while any one machine is out/i })).toContainText('1 of 3');
});

test('one worker among thousands is found and marked, and others by their count', async ({ app, page, baseURL }) => {
  const names = Array.from({ length: 2000 }, (_, index) => `w-${index}.example.internal`);
  const pools = [{ name: 'general', zones: { [A]: 2000, [B]: 4 }, workers: [{ zone: A, names }] }];
  await page.goto(toLink(design({ nodes: stacked([1, 1, 1]), pools }), baseURL!));
  const cards = page.getByRole('group', { name: 'Pool general' });
  await cards.last().getByText('general').click();
  const count = page.getByRole('textbox', { name: 'Down' });
  await count.fill('5');
  await count.press('Enter');
  await expect(page.getByRole('alert')).toContainText('from 0 to 4');
  await count.fill('2');
  await count.press('Enter');
  await expect(cards.last()).toHaveAccessibleName('Pool general, 2 down');

  await page.getByRole('searchbox').fill('w-1234');
  await box(page.getByRole('listitem', { name: names[1234] }), 'Down').check();
  await expect(cards.first()).toHaveAccessibleName('Pool general, 1 down');
  await app.button(names[1234]).click();
  await expect(answerOn(page)).toContainText('It is down already');
  await box(page, 'Down').uncheck();
  await box(page, 'Cordoned').check();
  await expect(cards.first()).toHaveAccessibleName('Pool general, 1 cordoned');
});
