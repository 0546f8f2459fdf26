import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from './app';

const RISKY = `quorate: 1
name: two-halls
provider: aws
regions: [{ id: eu-west-1, zones: [eu-west-1a, eu-west-1b] }]
nodes:
  - { name: cp-1, roles: [controller, etcd], zone: eu-west-1a }
  - { name: cp-2, roles: [controller, etcd], zone: eu-west-1a }
  - { name: cp-3, roles: [controller, etcd], zone: eu-west-1b }
pools: [{ name: general, zones: { eu-west-1a: 3, eu-west-1b: 3 } }]
accepted: [{ rule: quorum-zone-loss, at: [eu-west-1a], reason: "<b>Until</b> the move in May" }]
`;

test('an approver gets one sheet of the open design, a suggestion and a pasted design', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.button(/^Suggest/).click();
  await page.getByRole('dialog').getByLabel('Survive the loss of').selectOption('region');
  await page
    .getByRole('checkbox', { name: /^Compare / })
    .first()
    .check();
  await app.button('Decision sheet').click();

  const sheet = page.getByRole('dialog', { name: 'Decision sheet' });
  const cells = (label: string) =>
    sheet
      .getByRole('row')
      .filter({ has: page.getByRole('rowheader', { name: label, exact: true }) })
      .getByRole('cell');
  await expect(cells('Any one region')).toHaveText([/^No/, /^Yes/]);

  await expect(app.button('Add a design')).toBeFocused();
  await page.keyboard.press('Enter');
  await page.getByRole('combobox', { name: 'Designs' }).fill('paste');
  await page.keyboard.press('Enter');
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), RISKY);
  await page.getByRole('textbox', { name: 'Text to import' }).press('ControlOrMeta+v');

  await expect(cells('Verdict')).toHaveText([/^Meets its goal/, /^Meets its goal/, /^Risk accepted/]);
  await expect(cells('Any one zone')).toHaveText([/^Yes/, /^Yes/, 'No']);
  await expect(cells('Commit time').nth(1)).toContainText(/ms.*measured/);
  await expect(cells('Cores left after the worst loss')).toHaveText([/^16 of 24/, /^16 of 24/, /^12 of 24/]);
  await expect(cells('Accepted').last()).toContainText('<b>Until</b> the move in May');
  await expect(cells('Traffic')).toHaveText(Array(3).fill(/^Not counted/));
  await expect(cells('Total, before traffic').first()).toHaveText('$1,354.60');
  await sheet.getByRole('img', { name: 'The layout of C' }).evaluate((image: HTMLImageElement) => image.decode());
  await app.expectAccessible();

  await sheet.getByRole('textbox', { name: /^Traffic/ }).fill('9000');
  await page.keyboard.press('Enter');
  await expect(cells('Traffic')).toHaveText([/^\$120.00Between zones/, /^\$120.00Between regions/, /^\$90.00/]);
  await expect(cells('Total').first()).toHaveText('$1,474.60');

  expect(await app.copyWith(app.button('Copy Markdown'))).toMatch(/C: two-halls.*\$1,474.60.*```mermaid/s);
  const files = unzipSync((await app.download(() => app.button('Download').click())).bytes);
  expect(Object.keys(files)).toEqual([
    'decision.md',
    ...['a', 'b', 'c'].flatMap((one) => [`option-${one}.svg`, `option-${one}-outline.svg`]),
  ]);
  expect(strFromU8(files['decision.md']!)).toContain('(<option-c-outline.svg>)](option-c.svg)');

  await page.emulateMedia({ media: 'print' });
  await expect(sheet.getByText('Approved by')).toBeVisible();
  await expect(app.verdict).toBeHidden();
  await page.emulateMedia({ media: null });
});

test('the sheet is found under Compare, takes four designs, and follows an edit of the open one', async ({
  app,
  page,
}) => {
  await app.start('Find the flaw');
  await app.button(/^Compare/).click();
  await app.button(/^Decision sheet/).click();
  await expect(app.button('Copy Markdown')).toBeDisabled();
  for (const starter of ['Three regions', 'Managed workers', 'Hosts on premises']) {
    await app.button('Add a design').click();
    await page.getByRole('option', { name: starter }).click();
  }
  const verdicts = page.getByRole('row', { name: /^Verdict/ }).getByRole('cell');
  await expect(verdicts).toHaveText([/^Fails/, /^Meets/, /^Meets/, /^Meets/]);
  await expect(app.button('Add a design')).toBeHidden();
  await app.button('Remove Managed workers').click();
  await expect(verdicts).toHaveCount(3);

  await page.keyboard.press('Escape');
  await page.getByRole('combobox', { name: /^Goal/ }).selectOption('node');
  await app.run('Decision sheet');
  await expect(verdicts).toHaveText([/^Meets/, /^Meets/, /^Meets/]);
});
