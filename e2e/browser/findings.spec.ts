import { toLink } from '../../src/core/codec/link';
import { threeSites } from '../../src/testing/rule-designs';
import { expect, test } from './app';

test('a finding has the same number on the canvas, and pointing at one lights the other', async ({ app }) => {
  await app.start('Find the flaw');
  const finding = app.finding('quorum-zone-loss');
  await finding.getByRole('heading').hover();
  await expect(app.lane('eu-west-1a')).toHaveAttribute('data-lit');
  await app.verdict.hover();
  await expect(finding).not.toHaveAttribute('data-lit');
  await app.lane('eu-west-1a').getByRole('button', { name: 'Finding 1' }).hover();
  await expect(finding).toHaveAttribute('data-lit');
});

test('a risk is accepted with a reason, stays in view, and can be withdrawn', async ({ app, page }) => {
  await app.start('Find the flaw');
  const finding = app.finding('quorum-zone-loss');
  await finding.getByRole('button', { name: 'Accept risk' }).click();
  await expect(app.button('Accept')).toBeDisabled();
  await page.getByLabel('Reason').fill('We restore from <snapshots>');
  await app.button('Accept').click();

  // The controllers stand in that zone too, which now comes into view.
  await app.finding('controller-loss').getByRole('button', { name: 'Accept risk' }).click();
  await app.button('Accept').click();

  await app.expectVerdict('accepted');
  await expect(finding).toContainText('We restore from <snapshots>');
  await expect(app.verdict).toContainText('Zone failed');
  await finding.getByRole('button', { name: 'Withdraw' }).click();
  await app.expectVerdict('fails');
});

test('a green verdict says what is not checked', async ({ app }) => {
  await app.start('External etcd');
  await app.expectVerdict('meets');
  await expect(app.verdict).toContainText('Not checked: pods, volumes, disks');
});

test('a fix is previewed as ghosts, applied, and undone in one step', async ({ app, page }) => {
  await app.start('Find the flaw');
  const fix = app
    .finding('quorum-zone-loss')
    .getByRole('button', { name: /^Move / })
    .first();
  await fix.hover();
  await expect(app.button(/, left$/)).toHaveCount(2);
  await expect(app.button(/, moved$/)).toHaveCount(2);
  await expect(page.getByRole('region', { name: 'Drawing' })).toContainText('Survives the loss of any zone');
  await app.expectVerdict('fails');

  await fix.click();
  await app.expectVerdict('meets');
  await expect(app.button(/, left$/)).toHaveCount(0);
  await app.button('Undo').click();
  await expect(app.button(/^cp-\d, .*eu-west-1a$/)).toHaveCount(3);
});

test('each fix says what it adds or saves a month', async ({ app, page }) => {
  await app.start('Three zones, stacked');
  await app.drag(app.palette('etcd'), 'eu-west-1a');
  const fixes = app.finding('etcd-even-members').getByRole('list', { name: 'Fixes' }).getByRole('listitem');
  await expect(fixes).toHaveText([/^Add .*adds about \$\d+ a month$/, /^Remove .*saves about \$\d+ a month$/]);
  await fixes.getByRole('button', { name: /^Remove / }).click();
  await expect(page.getByText('No findings')).toBeVisible();
});

test('Why fetches the page of the rule only then, and its example opens as another design', async ({ app, page }) => {
  const fetched: string[] = [];
  page.on('request', (request) => /RuleDialog/.test(request.url()) && fetched.push(request.url()));
  await app.start('Find the flaw');
  const why = app.finding('quorum-zone-loss').getByRole('button', { name: 'Why' });
  await expect(why).toBeVisible();
  expect(fetched).toEqual([]);

  await why.click();
  const dialog = page.getByRole('dialog', { name: 'quorum-zone-loss' });
  await expect(dialog.getByRole('heading', { level: 3 })).toHaveText(['Why', 'What to do', 'Example', 'Sources']);
  await expect(dialog.getByRole('link', { name: 'etcd: FAQ' })).toHaveAttribute('rel', 'noreferrer');
  expect(fetched).not.toEqual([]);
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(why).toBeFocused();

  await why.click();
  await app.button('Open the example as a new design').click();
  await expect(app.finding('quorum-zone-loss')).toContainText('1 of 3 etcd members is left');
  await expect(page.getByRole('banner')).toContainText('Example of quorum-zone-loss');
});

test.describe('after one visit', () => {
  test.use({ serviceWorkers: 'allow' });

  test('Why works offline, and leads from one rule to another', async ({ app, page, context }) => {
    await app.start('Three regions');
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
    await context.setOffline(true);
    await app.button(/^Show \d notes/).click();
    await app.finding('etcd-rtt').getByRole('button', { name: 'Why' }).click();
    await app.button('commit-depends-on-leader').click();
    await expect(page.getByRole('dialog', { name: 'commit-depends-on-leader' })).toContainText('A far "witness"');
    await app.button('Back').click();
    await expect(page.getByRole('dialog', { name: 'etcd-rtt' })).toBeVisible();
  });
});

test('a fix that meets the goal comes first, and one that does not says so', async ({ app, page }) => {
  await app.start('Find the flaw');
  await page.getByRole('combobox', { name: /^Goal/ }).selectOption('region');
  const fixes = app.finding('quorum-zone-loss').getByRole('listitem');
  await expect(fixes.first()).toContainText('2 new regions');
  await expect(fixes.first()).not.toContainText('breaks etcd quorum');
  await expect(fixes.last()).toContainText('Still fails: Losing eu-west-1 breaks etcd quorum');
});

test('a finding that names a node and its host marks each once, and a spare controller is given etcd', async ({
  app,
  page,
}) => {
  await app.start('Three zones, stacked');
  await app.chip('cp-1').click();
  await page.getByLabel('Host', { exact: true }).fill('rack-1');
  await page.keyboard.press('Enter');
  await app.chip('cp-2').click();
  await page.getByRole('checkbox', { name: 'etcd', exact: true }).click();

  await expect(app.finding('quorum-node-loss')).toContainText('host rack-1');
  // One each on cp-1, its host and cp-3.
  await expect(page.getByRole('button', { name: 'Finding 1' })).toHaveCount(3);
  await app.button('Run etcd on cp-2').click();
  await app.expectVerdict('meets');
});

test('a long round trip is one entry, with its source behind the figure and each rule at hand', async ({
  app,
  page,
  baseURL,
}) => {
  await page.goto(toLink(threeSites([2, 150, 150]), baseURL!));
  const entry = app.finding('etcd-election-short');
  await expect(page.getByRole('list', { name: 'Findings' }).locator('> li')).toHaveCount(1);
  await expect(app.tab('Findings')).toHaveText('Findings 1');
  await expect(entry).toContainText('are 150 ms apart');
  await entry.getByText('150 ms', { exact: true }).focus();
  await expect(page.getByRole('tooltip')).toHaveText('entered: this design');
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toHaveCount(0);

  const distance = app.finding('etcd-rtt');
  await distance.getByRole('button').press('Enter');
  await distance.getByRole('button', { name: 'Accept risk' }).click();
  await page.getByLabel('Reason').fill('The third site is a witness');
  await app.button('Accept').click();
  await expect(distance).toBeFocused();
  await expect(distance).toContainText('Accepted: The third site');
  await expect(entry).not.toContainText('Accepted');
});

test('notes are folded, counted nowhere, and have no badge', async ({ app, page }) => {
  await app.start('Three regions');
  const note = app.finding('etcd-rtt');
  await expect(app.button('Show 2 notes')).toBeVisible();
  await expect(note).toBeHidden();
  await expect(app.tab('Findings')).toHaveText('Findings');
  await app.button('Show 2 notes').press('Enter');
  await expect(note).toBeFocused();
  await expect(app.chip('cp-1')).toBeVisible();
  await expect(page.getByRole('button', { name: /^Finding \d/ })).toHaveCount(0);
});
