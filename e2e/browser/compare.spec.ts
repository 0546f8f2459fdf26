import { strFromU8, unzipSync } from 'fflate';
import { appOn, expect, test } from './app';
import { SHOP } from './shop-dump';
import { linkOf } from './storage';

const row = (name: string, role: string, zone: string) =>
  `${name}  Ready  ${role}  40d  v1.33.2  node.kubernetes.io/instance-type=m6i.large,` +
  `topology.kubernetes.io/region=eu-west-1,topology.kubernetes.io/zone=eu-west-1${zone}`;

/** `kubectl get nodes --show-labels`, for controllers in these zones and a worker in each of three. */
const nodeList = (zones: string) =>
  [
    'NAME  STATUS  ROLES  AGE  VERSION  LABELS',
    ...zones.split('').map((zone, index) => row(`master-${index + 1}`, 'control-plane', zone)),
    ...['a', 'b', 'c'].map((zone) => row(`worker-${zone}`, '<none>', zone)),
  ].join('\n');

async function bring(app, text: string) {
  await app.page.getByRole('textbox', { name: 'Text to import' }).fill(text);
  await app.button('Read').click();
}

async function importCluster(app, zones: string) {
  await app.button('Import').click();
  await bring(app, nodeList(zones));
  await app.button('Open as a new design').click();
}

async function compareWith(app, choice: string) {
  await app.button('Compare').click();
  await app.page.getByRole('dialog').getByRole('button', { name: choice }).click();
}

const listOf = (app, name: string) => app.page.getByRole('list', { name, exact: true }).getByRole('listitem');
const figure = (app, name: string) =>
  app.page.getByRole('table', { name: 'Before and after' }).getByRole('row', { name }).getByRole('cell');

test('from an imported 2+1 cluster, through a fix and the comparison, to the runbook and a link', async ({
  app,
  page,
  browser,
}) => {
  await page.goto('./');
  await importCluster(app, 'aab');
  await app.expectVerdict('fails');
  await app
    .finding('quorum-zone-loss')
    .getByRole('button', { name: /^Move master-\d to eu-west-1c/ })
    .first()
    .click();
  await app.expectVerdict('meets');

  await app.button('Compare').click();
  await app.expectAccessible();
  await page.getByRole('button', { name: 'What runs now' }).click();
  await app.tab('Latency').click();
  await app.tab('Compare').click();
  await app.button('Done').click();
  await expect(app.tab('Compare')).toHaveCount(0);
  await app.button('Plan the change').click();
  await expect(listOf(app, 'Changes')).toHaveText([/^master-\d moved from eu-west-1a to eu-west-1c$/]);
  await expect(app.button(/^master-\d, .*eu-west-1c, moved$/)).toBeVisible();
  await expect(figure(app, 'Verdict')).toHaveText(['Fails', 'Meets goal']);
  await expect(figure(app, 'Commit time')).toHaveText(['0.25 to 1.01 ms assumed, typical', '1.01 ms typical']);
  await expect(figure(app, 'Cost')).toHaveText([/\$\d+ a month/, /\$\d+ a month/]);
  await expect(listOf(app, 'When a loss would not be survived')).toHaveText([/until step 3 is done.*eu-west-1a/]);
  await expect(listOf(app, 'Steps')).toHaveText([/as an etcd learner/, /Promote/, /Remove master-\d/]);

  // The new machine stands beside the old one, which leaves only in the last step.
  await app.button('Next step').click();
  await expect(page.getByText('After step 1 of 3')).toBeVisible();
  await expect(app.button(/^cp-\d, .*learner, eu-west-1c/)).toBeVisible();
  await expect(app.button(/^master-\d, .*eu-west-1a/)).toHaveCount(2);
  await app.expectAccessible();
  const design = await app.download(() => app.button('Design file').click());
  expect(design.name).toMatch(/^01-add-learner-cp-\d\.quorate\.yaml$/);
  expect(design.bytes.toString()).toContain('learner: true');
  const terraform = await app.download(() => app.button('Terraform').click());
  expect(strFromU8(unzipSync(terraform.bytes)['main.tf'])).toMatch(/learner += true/);

  const runbook = await app.download(() => app.button('Download runbook').click());
  expect(runbook.name).toMatch(/-runbook\.md$/);
  expect(runbook.bytes.toString()).toMatch(
    /snapshot save[^]*member add cp-\d --learner[^]*member promote[^]*hand_over master-\d/,
  );
  const all = await app.download(() => app.button('All steps (.zip)').click());
  expect(Object.keys(unzipSync(all.bytes))).toHaveLength(4);

  const teammate = appOn(await browser.newPage());
  await teammate.page.goto(await linkOf(app));
  await teammate.expectVerdict('meets');
  await expect(teammate.lane('eu-west-1c')).toBeVisible();
  await teammate.page.close();

  // None of it has edited the design.
  await app.button('Done').click();
  await expect(page.getByRole('toolbar', { name: 'Palette' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await app.expectVerdict('fails');
});

test('a running cluster shows only its drift, and the direction can be swapped', async ({ app, page }) => {
  await page.goto('./');
  await importCluster(app, 'abc');
  await compareWith(app, 'A running cluster');
  await bring(app, nodeList('aab').replaceAll('master-', 'ip-10-0-0-'));
  await page.getByRole('dialog').getByRole('button', { name: 'Compare' }).click();
  await expect(listOf(app, 'Changes')).toHaveText(['ip-10-0-0-2 moved from eu-west-1a to eu-west-1c, as master-3']);

  await app.button('Swap before and after').click();
  await expect(figure(app, 'Verdict')).toHaveText(['Meets goal', 'Fails']);
  await expect(listOf(app, 'Steps').last()).toContainText('Remove master-3 in eu-west-1c');
});

test('a drain that would not get through is not called safe, and its step says why', async ({ app, page }) => {
  const zones = { 'eu-west-1a': 2, 'eu-west-1b': 1, 'eu-west-1c': 1 };
  const drawn = {
    quorate: 2,
    provider: 'aws',
    regions: [{ id: 'eu-west-1', zones: Object.keys(zones) }],
    nodes: Object.keys(zones).map((zone, at) => ({
      name: `cp-${at + 1}`,
      roles: ['controller', 'etcd'],
      zone,
      machine: 'm6i.xlarge',
    })),
    pools: [{ name: 'general', machine: 'm6i.xlarge', zones, taints: ['team=ml:NoExecute'] }],
  };
  await page.goto('./');
  await app.button('Import').click();
  await bring(app, JSON.stringify(drawn));
  await compareWith(app, 'A running cluster');
  await bring(app, SHOP);
  await page.getByRole('dialog').getByRole('button', { name: 'Compare' }).click();
  await expect(listOf(app, 'Changes')).toHaveText([/taints not set → team=ml:NoExecute, which replaces its workers$/]);

  const plan = page.getByRole('region', { name: 'Change plan' });
  await expect(plan).toContainText('This plan is not safe as it stands: the drain of step 2');
  await expect(plan).not.toContainText('A safe order');
  await expect(figure(app, 'Verdict')).toHaveText(['Fails', 'Fails']);
  await listOf(app, 'Steps').last().getByRole('button').click();
  await expect(listOf(app, "What is in the drain's way").first()).toContainText('taint that it does not tolerate');
  await app.expectAccessible();
});

test('a design from the library is compared even where no plan is safe', async ({ app, page }) => {
  await app.start('Managed workers');
  await importCluster(app, 'abc');
  await compareWith(app, 'A design from the library');
  await page.getByRole('dialog').getByRole('option').click();
  await expect(figure(app, 'Commit time').first()).toHaveText('managed');
  await expect(page.getByRole('region', { name: 'Change plan' })).toContainText('managed to self-managed');
  await expect(app.button('Download runbook')).toHaveCount(0);
});

test('a design that began empty is compared with how it was before the last edit', async ({ app }) => {
  await app.start('Find the flaw');
  await app.drag(app.chip('cp-2'), 'eu-west-1b');
  await compareWith(app, 'before the last edit');
  await expect(listOf(app, 'Changes')).toHaveText(['cp-2 moved from eu-west-1a to eu-west-1b']);
});

test('placing a machine of unknown zone is no change, and what runs outlives a reload', async ({ app, page }) => {
  await page.goto('./');
  await app.button('Import').click();
  await bring(
    app,
    `${nodeList('ab')}\nmaster-3  Ready  control-plane  40d  v1.33.2  node.kubernetes.io/instance-type=m6i.large`,
  );
  await app.button('Open as a new design').click();
  await app.drag(app.chip('master-3'), 'eu-west-1a');
  await app.expectVerdict('fails');
  await expect(app.button('Plan the change')).toHaveCount(0);

  await app.drag(app.chip('master-3'), 'eu-west-1c');
  await page.reload();
  await app.button('Plan the change').click();
  await expect(listOf(app, 'Changes')).toHaveText(['master-3 moved from eu-west-1a to eu-west-1c']);
  await expect(listOf(app, 'Steps')).toHaveCount(3);

  await app.button('Done').click();
  await app.button('No, this is what runs').click();
  await page.reload();
  await app.expectVerdict('meets');
  await expect(app.button('Plan the change')).toHaveCount(0);
});
