import { toLink } from '../../src/core/codec/link';
import { emptyDesign } from '../../src/core/model/defaults';
import { expect, test } from './app';

async function enter(page, ms: string) {
  const field = page.getByLabel('Your own round trip');
  await expect(field).toBeFocused();
  await field.fill(ms);
  await field.press('Enter');
}

test('the round trip in use is the one shown, and can be cleared', async ({ app, page }) => {
  await app.start('Three regions');
  await app.chip('cp-1').click();
  await app
    .button(/^Round trip between eu-west-2a and/)
    .first()
    .click();
  await enter(page, '80');
  const wider = page.getByLabel(/^Or between all of/);
  await wider.fill('20');
  await wider.press('Enter');
  await expect(wider).toHaveAccessibleDescription(/^Not in use/);

  const link = app.button(/^Round trip between eu-west-2 and .*entered/);
  await expect(link).toHaveText('80 msentered');
  await app.tab('Latency').click();
  await expect(page.getByRole('row', { name: /^eu-west-2 ↔ .*entered/ })).toContainText('80');
  await link.click();
  await app.button(/^Clear 80 ms/).click();
  await expect(link).toHaveText('20 msentered');
});

test('a figure for London is dropped in Sydney, and that is said', async ({ app, page }) => {
  await app.start('Three regions');
  await app
    .button(/^Round trip between eu-west-2 and/)
    .first()
    .click();
  await enter(page, '3');
  await app.button('Region eu-west-2').click();
  await page.getByLabel('Id', { exact: true }).fill('ap-southeast-2');
  await page.keyboard.press('Enter');
  const notice = page.getByText(/^Dropped .* 3 ms \(eu-west-2 ↔/);
  await expect(notice).toBeVisible();
  await expect(app.button(/^Round trip between ap-southeast-2 and/)).toHaveText([/measured/, /measured/]);

  await app.button('Undo').click();
  await expect(app.button(/^Round trip between eu-west-2 and .*entered/)).toHaveText('3 msentered');
  await expect(notice).toBeHidden();

  await app.button(/cluster settings$/).click();
  await page.getByLabel('Provider').selectOption('Azure');
  await expect(notice).toBeVisible();
});

test('nine voters in nine regions fit the Latency tab', async ({ app, page, baseURL }) => {
  const ids = [
    'eu-west-1',
    'eu-west-2',
    'eu-west-3',
    'us-east-1',
    'us-west-2',
    'sa-east-1',
    'ap-south-1',
    'ap-southeast-2',
    'ap-southeast-6',
  ];
  const regions = ids.map((id) => ({ id, zones: [{ id: `${id}a` }] }));
  const nodes = regions.map(({ zones }, index) => ({
    name: `ip-10-0-${index}-17.compute.internal`,
    roles: ['etcd' as const],
    zone: zones[0]!.id,
  }));
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto(toLink({ ...emptyDesign('aws'), regions, nodes }, baseURL!));
  await app.tab('Latency').click();
  const voters = page.getByRole('group', { name: 'Voters' });
  await expect(voters.getByRole('button')).toHaveCount(9 * 8);
  const clipped = await voters.evaluate(
    (group) => [group, ...group.querySelectorAll('td')].filter((each) => each.scrollWidth > each.clientWidth).length,
  );
  expect(clipped).toBe(0);
});

async function paste(page, text: string) {
  await expect(page.getByRole('textbox', { name: 'Output of ping, or a table' })).toBeFocused();
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
}

const pingOf = (address: string, times: number[]) =>
  `PING ${address} (${address}) 56(84) bytes of data.\n${times.map((ms) => `64 bytes from ${address}: icmp_seq=1 ttl=64 time=${ms} ms\n`).join('')}^C\n`;

test("a pair's ping is pasted from the keyboard, with the command at hand", async ({ app, page }) => {
  await app.start('Three regions');
  await app.tab('Latency').click();
  const row = page.getByRole('row', { name: /^eu-west-2 ↔ eu-west-3/ });
  await row.getByRole('button').focus();
  await page.keyboard.press('Tab');
  await expect(page.getByRole('tooltip')).toHaveText('measured: cloudping.co, 2025-07-17');
  await row.getByRole('button').press('Enter');
  await expect(page.getByLabel('Your own round trip')).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(page.getByRole('tooltip')).toHaveText(/cloudping.co/);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');

  await paste(page, pingOf('192.0.2.7', [40, 7.5, 7.7]));
  await expect(page.getByRole('table', { name: 'Round trips to enter' }).getByRole('row').last()).toHaveText(
    /^eu-west-2 ↔ eu-west-37.7 msmedian of 3 replies[\d.]+ msmeasured$/,
  );
  await app.expectAccessible();
  expect(await app.copyWith(app.button('Copy the command'))).toMatch(/^ping -c 20 10\.1\.\d+\.\d+$/);
  // The text, the run's two places, Cancel, and the button that enters it.
  for (let step = 0; step < 5; step++) await page.keyboard.press('Tab');
  await expect(app.button('Enter 1 round trip')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(row).toContainText('7.7 entered');
  await expect(page.getByLabel('Your own round trip')).toHaveValue('7.7');
  await app.expectAccessible();
});

test('a matrix answers the finding that round trips are unknown, in one undo step', async ({ app, page, baseURL }) => {
  const ids = ['oslo', 'bergen', 'bodo'];
  const regions = ids.map((id) => ({ id, zones: [{ id }] }));
  const nodes = ids.map((zone) => ({ name: `etcd-${zone}`, roles: ['etcd' as const], zone }));
  await page.goto(toLink({ ...emptyDesign('custom'), regions, nodes }, baseURL!));
  await app.finding('rtt-unknown').getByRole('button', { name: 'Paste round trips' }).click();

  await paste(page, '\tBergen\tBodo\nOslo\t6,500\t9');
  await expect(page.getByRole('alert')).toContainText('"6,500" on line 2 could be 6.5 or 6500');
  await expect(app.button('Enter')).toBeDisabled();

  await paste(page, pingOf('192.0.2.7', [3]) + pingOf('192.0.2.8', [4]));
  await expect(app.button('Enter')).toBeDisabled();
  await page.getByRole('combobox', { name: 'From' }).last().selectOption('bodo');
  await page.getByRole('combobox', { name: 'To' }).last().selectOption('oslo');
  await expect(page.getByRole('row', { name: /^bodo ↔ oslo 4 ms/ })).toBeVisible();

  await page.getByRole('textbox', { name: 'Output of ping, or a table' }).focus();
  await paste(page, '\tBergen\tBodo\tTromso\nOslo\t6,5\t9\t21\nBergen\t\t8,25 ms\t25');
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('"Tromso"');
  await app.expectAccessible();
  await app.button('Enter 3 round trips').click();
  await expect(app.finding('rtt-unknown')).toBeHidden();

  await app.tab('Latency').click();
  const places = page.getByRole('row', { name: /↔/ });
  await expect(places).toHaveText([/6.5 entered$/, /9 entered$/, /8.25 entered$/]);
  await app.button('Undo').click();
  await expect(places).toHaveText([/unknown$/, /unknown$/, /unknown$/]);
});
