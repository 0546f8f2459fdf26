// One gesture makes at most one change, the one that was meant.
import { expect, test } from './app';

const [A, B, C] = ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'];
const nodesOf = (app) => app.button(/^(cp|etcd)-\d+, /);
const countIn = (page, zone) => page.getByRole('spinbutton', { name: `general workers in ${zone}` });

/** Two clicks at one place, the second only once the page has answered the first. */
async function doubleClick(target, answered: () => Promise<unknown>) {
  const { mouse } = target.page();
  await target.click();
  await answered();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

async function holdKey(page, key: string, answered?: () => Promise<unknown>) {
  await page.keyboard.down(key);
  await answered?.();
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down(key);
  await page.keyboard.up(key);
}

/** Undoes so many edits, and finds that only the starter is left to undo. */
async function expectEdits(app, edits: number) {
  for (let undone = 0; undone < edits; undone++) await app.button('Undo').click();
  await expect(app.verdict).not.toHaveAttribute('data-verdict', 'empty');
  await app.button('Undo').click();
  await app.expectVerdict('empty');
}

test.describe('a double click', () => {
  test('on a fix applies that fix alone', async ({ app, page }) => {
    await app.start('Find the flaw');
    await page.getByRole('combobox', { name: /^Goal/ }).selectOption('region');
    const fixes = page.getByRole('list', { name: 'Fixes' }).getByRole('button', { disabled: false });
    await expect(fixes.first()).toContainText('new regions');
    const fix = app.finding('quorum-zone-loss').getByRole('listitem').last().getByRole('button');
    await fix.click();
    await expect(fixes.first()).toBeVisible();
    // Wherever the next fix has come up, the second click finds it.
    await fixes.first().hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await expectEdits(app, 2);
  });

  test('in the library makes one copy, and deletes without restoring', async ({ app, page }) => {
    await app.start('Three zones, stacked');
    await app.run('Your designs');
    const deletes = page.getByRole('dialog').getByRole('button', { name: /^Delete / });
    await doubleClick(app.button(/^Duplicate /), () => expect(deletes).toHaveCount(2));
    await doubleClick(deletes.first(), () => expect(deletes).toHaveCount(1));
    await page.keyboard.press('Escape');
    await app.run('Your designs');
    await expect(deletes).toHaveCount(1);
  });

  test('adds one machine, ticks a box once and leaves a dialog open', async ({ app, page }) => {
    await page.goto('./');
    await app.button(/^Find the flaw/).dblclick();
    await app.palette('etcd').dblclick();
    await expect(nodesOf(app)).toHaveCount(4);
    await app.chip('cp-1').dblclick();
    await page.getByText('Also runs workloads').dblclick();
    await expect(page.getByLabel('Also runs workloads')).toBeChecked();

    await doubleClick(app.button('Accept risk').first(), () => expect(page.getByLabel('Reason')).toBeFocused());
    await expect(page.getByLabel('Reason')).toBeFocused();
    await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
    await expectEdits(app, 2);
  });

  test('that closes a dialog or a menu does not reach what lay beneath', async ({ app, page }) => {
    await app.start('Three zones, stacked');
    const more = (await app.button(`More general workers in ${B}`).boundingBox())!;
    async function clickAgainOnStepper() {
      await page.mouse.move(more.x + 8, more.y + 8);
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    }
    await app.run('Cluster settings');
    await app.button('Done').click();
    await clickAgainOnStepper();
    await app.button('More').click();
    await page.getByRole('menuitem', { name: 'Dark theme' }).click();
    await clickAgainOnStepper();
    await expectEdits(app, 0);
  });

  test('still steps twice, undoes twice, zooms twice and selects a word', async ({ app, page }) => {
    await app.start('Three zones, stacked');
    await app.button(`More general workers in ${A}`).dblclick();
    await expect(countIn(page, A)).toHaveValue('4');
    await app.button('Undo').dblclick();
    await expect(countIn(page, A)).toHaveValue('2');
    await app.button('Zoom out').dblclick();
    await expect(page.getByText('64%')).toBeVisible();
    await app.button('Fit the drawing').click();

    await app.verdict.getByRole('heading').dblclick({ position: { x: 12, y: 12 } });
    expect(await page.evaluate(() => getSelection()!.toString())).toBe('Survives');
    await app.chip('cp-1').click();
    await page.getByLabel('Name').dblclick({ position: { x: 14, y: 14 } });
    await page.keyboard.type('boss');
    await expect(page.getByLabel('Name')).toHaveValue('boss-1');
  });
});

test('a held key acts once, though Undo goes on', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await holdKey(page, '1');
  await app.palette('etcd').focus();
  await holdKey(page, 'Enter');
  await expect(nodesOf(app)).toHaveCount(5);
  await app.chip('cp-1').click();
  await holdKey(page, 'ArrowRight', () => expect(app.chip('cp-1')).toHaveAccessibleName(new RegExp(B)));
  await expect(app.chip('cp-1')).toHaveAccessibleName(new RegExp(B));
  await holdKey(page, 'Delete');
  await expect(nodesOf(app)).toHaveCount(4);

  const regions = page.getByRole('combobox', { name: 'Regions' });
  await holdKey(page, 'r', () => expect(regions).toBeFocused());
  await expect(regions).toHaveValue('');
  await page.keyboard.press('Escape');
  await app.button('Add region').focus();
  await holdKey(page, 'Enter', () => expect(regions).toBeFocused());
  await page.keyboard.press('Escape');
  await expect(page.getByRole('group', { name: /^Region / })).toHaveCount(1);

  await page.keyboard.down('ControlOrMeta');
  await holdKey(page, 'z');
  await page.keyboard.up('ControlOrMeta');
  await app.expectVerdict('empty');
});

test('keys that edit do nothing while the focus is elsewhere', async ({ app, page }) => {
  await app.start('Three regions');
  await app.chip('cp-2').click();
  await app.tab('Latency').click();
  const elsewhere = [
    page.getByRole('group', { name: 'Voters' }),
    page.getByLabel('Also runs workloads'),
    app.button('Close the inspector'),
    app.button('Share'),
  ];
  for (const control of elsewhere) {
    await control.focus();
    for (const key of ['ArrowLeft', 'Backspace', 'Delete', '1', 'r']) await page.keyboard.press(key);
  }
  await app.button('Zoom in').focus();
  for (const key of ['ArrowLeft', 'Backspace']) await page.keyboard.press(key);
  await expectEdits(app, 0);
});

test('the next key works after loading, a click on the canvas or the palette, and a drop', async ({ app, page }) => {
  await page.goto('./');
  await expect(page.locator('.canvas')).toBeFocused();
  await page.keyboard.press('1');
  await app.tab('Findings').click();
  await app.lane(C).click({ position: { x: 100, y: 60 } });
  await page.keyboard.press('1');
  await expect(app.chip('etcd-2')).toHaveAccessibleName(new RegExp(C));
  await app.palette('etcd').click();
  await page.keyboard.press('1');
  await expect(nodesOf(app)).toHaveCount(4);

  await app.chip('etcd-1').click();
  await app.drag(app.palette('Controller'), B);
  await expect(page.getByLabel('Name')).toHaveValue('cp-5');
  await expect(app.chip('cp-5')).toBeFocused();
  await page.keyboard.press('Delete');
  await expect(app.chip('cp-5')).toHaveCount(0);
  await page.keyboard.press('4');
  await app.drag(page.getByRole('group', { name: 'Pool general' }), B);
  await expect(page.getByRole('group', { name: 'Pool general' })).toBeFocused();
  await page.keyboard.press('ArrowRight');
  await expect(countIn(page, C)).toHaveValue('2');
  await expect(nodesOf(app)).toHaveCount(4);
});

test('a click on a round trip, on the canvas or in the table, lets it be typed over', async ({ app, page }) => {
  await app.start('Three regions');
  const field = page.getByRole('region', { name: 'Inspector' }).getByRole('textbox').first();
  const edge = app.button(/^Round trip between/).first();
  for (const figure of ['12', '34']) {
    await doubleClick(edge, () => expect(field).toBeFocused());
    await page.keyboard.type(`${figure}\n`);
    await expect(edge).toContainText(`${figure} ms`);
  }
  await app.tab('Latency').click();
  await page.getByRole('group', { name: 'Voters' }).getByRole('button').first().click();
  await expect(field).toBeFocused();
  await expectEdits(app, 2);
});

test('arrowing through a list applies only the option that it ends on', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.run('Cluster settings');
  const provider = page.getByLabel('Provider');
  await provider.focus();
  for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowDown');
  await expect(provider).toHaveValue('custom');
  await page.keyboard.press('Escape');
  await expect(provider).toHaveValue('aws');
  await page.keyboard.press('h');
  await expect(page.getByText('Enter applies it')).toBeVisible();
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await app.button('Done').click();
  await expect(app.button(/^Custom sites/)).toBeVisible();
  await expect(page.getByRole('group', { name: /^Region / })).toHaveCount(1);

  const goal = page.getByRole('combobox', { name: /^Goal/ });
  await goal.focus();
  for (const key of ['ArrowUp', 'ArrowUp', 'Tab']) await page.keyboard.press(key);
  await expect(goal).toHaveValue('none');
  await goal.focus();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(goal).toHaveValue('zone');
  await expectEdits(app, 1);
});

test('a pick from an open list counts at once', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  const goal = page.getByRole('combobox', { name: /^Goal/ });
  await goal.press('Space');
  await expect(page.locator('select:open')).toBeVisible();
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await app.expectVerdict('fails');
  await expectEdits(app, 1);
});

test('a count is taken whole or not at all', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  for (const [typed, refusal] of [
    ['200000', 'the limit is 100,000'],
    ['1.5', 'not a whole number'],
  ]) {
    await countIn(page, A).click();
    await page.keyboard.type(typed);
    await page.keyboard.press('Tab');
    await expect(page.getByRole('alert').last()).toContainText(refusal);
    await expect(countIn(page, A)).toHaveValue('2');
  }
  await countIn(page, A).click();
  await page.keyboard.type('30');
  for (const key of ['Escape', 'ArrowUp']) await page.keyboard.press(key);
  await expect(countIn(page, A)).toHaveValue('3');
  await expectEdits(app, 1);
});
