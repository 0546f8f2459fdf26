import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from './app';
import { expectSaved } from './storage';

const box = (page, name: string) => page.getByRole('textbox', { name, exact: true });
const cardOf = (page, pool: string) => page.getByRole('group', { name: new RegExp(`^Pool ${pool}`) }).first();
const zoneRow = (page) => page.getByRole('row', { name: /^eu-west-1a/ });

async function enter(page, name: string, text: string) {
  await box(page, name).fill(text);
  await page.keyboard.press('Enter');
}

async function selectPool(page, pool: string) {
  await cardOf(page, pool).getByText(pool, { exact: true }).click();
  await expect(box(page, 'Labels')).toBeVisible();
}

test('a need in cores fails the verdict, is seen in the table and the test, and is met by a fix', async ({
  app,
  page,
}) => {
  await app.start('Three zones, stacked');
  await expect(app.verdict).toContainText('with 66% of its cores');
  await app.button('Set needs').click();
  await enter(page, 'Cores needed', '1,5');
  await expect(page.getByRole('alert')).toContainText('a number of cores');
  await enter(page, 'Cores needed', '20 cores');
  await enter(page, 'GiB of memory needed', '0.05 TiB');
  await expect(box(page, 'GiB of memory needed')).toHaveValue('51.2');
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('Does not survive');
  await app.expectAccessible();
  await app.button('Done').click();

  await app.expectVerdict('fails');
  await expect(zoneRow(page).locator('[data-ok=false]')).toHaveText(/^16 of 24/);
  await expect(zoneRow(page)).toContainText('64 of 96 GiB');
  const finding = app.finding('capacity-loss');
  await finding.getByRole('button', { name: 'Show me' }).click();
  await expect(page.getByRole('region', { name: 'Failure test' })).toContainText(
    /Cores left\s*16 of 24\s*20 cores needed/,
  );

  const fix = finding.getByRole('list', { name: 'Fixes' }).getByRole('listitem').first();
  await expect(fix).toContainText(/adds about \$\d+ a month/);
  await fix.getByRole('button', { name: /^Add \d+ workers/ }).click();
  await app.expectVerdict('meets');
  await expect(app.verdict).toContainText(/with \d+% of its cores.*Needs 20 cores and 51.2 GiB/);
});

test("a pool's labels, taints and disk are typed, refused, kept and exported", async ({ app, page }) => {
  await app.start('Managed workers');
  await selectPool(page, 'general');
  await enter(page, 'Taints', 'team=ml');
  await expect(page.getByRole('alert')).toContainText('NoSchedule');
  await enter(page, 'Taints', 'team=ml:NoSchedule');
  await enter(page, 'Labels', 'team=ml, tier=batch');
  await enter(page, 'Disk, in GiB', '1 TiB');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await app.expectAccessible();

  await expectSaved(page);
  await page.reload();
  await selectPool(page, 'general');
  await expect(box(page, 'Labels')).toHaveValue('team=ml, tier=batch');
  await expect(box(page, 'Disk, in GiB')).toHaveValue('1024');
  await app.tab('Terraform').click();
  const zip = await app.download(() => app.button('Download zip').click());
  const terraform = Object.entries(unzipSync(zip.bytes)).flatMap(([name, bytes]) =>
    /^[^/]*\/?main\.tf$/.test(name) ? strFromU8(bytes) : [],
  );
  for (const wanted of [/"tier" += "batch"/, /NO_SCHEDULE/, /= 1024/]) expect(terraform.join()).toMatch(wanted);
});

test('GPUs are found in the picker and count behind a taint, where cores do not', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.drag(app.palette('Workers'), 'eu-west-1a');
  await selectPool(page, 'workers');
  await page.getByRole('combobox', { name: 'Machine type' }).fill('g5 1 gpu 4 cores');
  await expect(page.getByRole('listbox', { name: 'Types' }).getByRole('option').first()).toHaveText(
    /^g5\.xlarge.*1 GPU\$\d/,
  );
  await page.keyboard.press('Enter');
  await expect(zoneRow(page)).toContainText('16 of 32');
  await enter(page, 'Taints', 'nvidia.com/gpu=true:NoSchedule');
  await expect(zoneRow(page)).toContainText('16 of 24');

  await app.run('What must outlive a loss');
  await enter(page, 'GPUs needed', '1');
  await app.button('Done').click();
  await app.expectVerdict('fails');
  await expect(zoneRow(page).locator('[data-ok=false]')).toHaveText(/^0 of 2/);
});

test('a type that the catalogue lacks proves no need until its size is given', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.button('Set needs').click();
  await enter(page, 'Cores needed', '32');
  await app.button('Done').click();
  await selectPool(page, 'general');
  await expect(box(page, 'Cores each')).toHaveCount(0);
  await page.getByRole('combobox', { name: 'Machine type' }).fill('m99.large');
  await page.keyboard.press('Enter');
  await app.expectVerdict('unknown');
  await expect(app.finding('size-unknown')).toBeVisible();

  await enter(page, 'Cores each', '8');
  await app.expectVerdict('meets');
  await enter(page, 'Needed after a loss', '40 cores');
  await expect(box(page, 'Needed after a loss')).toHaveValue('5');
  await app.expectVerdict('fails');
});
