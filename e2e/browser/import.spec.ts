import { mkdirSync, rmSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { load } from '../../src/core/codec/load';
import { loadLink } from '../../src/core/codec/load-link';
import { fixture, NOT_READY_MEMBER, SECRETS, yaml } from '../../src/testing/cluster-files';
import { budget, deployment, dump, node, pod } from '../../src/testing/cluster-objects';
import { writeLargeDump } from '../../src/testing/large-dump';
import { largeNodeList } from '../../src/testing/large-node-list';
import { instances, planOf } from '../../src/testing/terraform-json';
import { expect, test } from './app';
import { expectSaved, linkOf, storedDesigns } from './storage';

const OPEN = 'Open as a new design';
const dialogOf = (page: Page) => page.getByRole('dialog', { name: 'Import a cluster' });
const notes = (page: Page, name: string) => dialogOf(page).getByRole('list', { name });

async function paste(page: Page, text: string) {
  await page.evaluate((held) => navigator.clipboard.writeText(held), text);
  await page.keyboard.press('ControlOrMeta+v');
}

async function openDialog(page: Page) {
  await page
    .getByRole('button', { name: /^Import/ })
    .first()
    .click();
  await expect(dialogOf(page).getByRole('textbox')).toBeFocused();
}

async function pick(page: Page, files: Record<string, string>) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose files' }).click();
  await (
    await chooser
  ).setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
  );
}

test('paste a node list, read the summary, place the unknown nodes, and see the verdict change', async ({
  app,
  page,
}) => {
  await page.goto('./');
  await openDialog(page);
  await expect(dialogOf(page)).toContainText('kubectl get nodes -o json');
  await expect(dialogOf(page)).toContainText('Nothing leaves the browser');
  await app.expectAccessible();

  const allReady = fixture('nodes.txt').replace(/NotReady|Ready,\w+/g, (status) => 'Ready'.padEnd(status.length));
  await paste(page, allReady);
  await expect(notes(page, 'Read')).toContainText('3 controllers with etcd');
  await expect(notes(page, 'Assumed')).toContainText('stacked');
  await expect(notes(page, 'Unknown')).toContainText('cp-three');
  await app.expectAccessible();
  await app.button(OPEN).click();

  await app.expectVerdict('unknown');
  await expect(app.lane('Zone unknown')).toBeVisible();
  await app.drag(app.chip('cp-three'), 'eu-west-1a');
  await app.expectVerdict('fails');
  await app.drag(app.chip('cp-three'), 'eu-west-1c');
  await app.expectVerdict('meets');
});

test('a refusal is an alert that quotes nothing, and the open design is untouched', async ({ app, page }) => {
  await app.start('Find the flaw');
  const before = await app.verdict.innerText();
  await openDialog(page);
  await dialogOf(page).getByRole('textbox').fill(fixture('install-config.yaml').replace('sshKey: ', 'sshKey: a: '));
  await app.button('Read').click();
  const alert = dialogOf(page).getByRole('alert');
  await expect(alert).toContainText(/Line 23: Invalid YAML.*Quorate reads/);
  await expect(alert).not.toContainText(SECRETS);
  await expect(dialogOf(page).getByRole('textbox')).toHaveValue(/baseDomain/);
  await page.keyboard.press('Escape');
  await expect(app.verdict).toHaveText(before, { useInnerText: true });
});

test('of several clusters in picked files it asks which, and parses Terraform in the worker', async ({ app, page }) => {
  await page.goto('./');
  await openDialog(page);
  await pick(page, { 'main.tf': fixture('eks.tf'), 'kops.yaml': fixture('kops.yaml') });
  await notes(page, 'Clusters').getByRole('button', { name: 'kiln' }).click();
  await expect(notes(page, 'Read')).toContainText('Pool database, 2 workers: in eu-west-1b');
  await app.button(OPEN).click();
  await expect(app.lane('eu-west-1b')).toBeVisible();
});

test('a file dropped anywhere, or a paste on the page, opens the dialog with it', async ({ app, page }) => {
  await page.goto('./');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'cluster.yaml'));
    return transfer;
  }, fixture('eksctl.yaml'));
  await app.verdict.dispatchEvent('drop', { dataTransfer });
  await expect(dialogOf(page)).toContainText('eksctl · orchard');
  await page.keyboard.press('Escape');
  await app.expectVerdict('empty');

  await paste(page, fixture('kops.yaml'));
  await expect(notes(page, 'Skipped')).toContainText('bastion');
});

test('a design file opens at once', async ({ app, page }) => {
  await page.goto('./');
  await openDialog(page);
  await pick(page, { 'a.quorate.yaml': 'quorate: 1\nprovider: aws\nnodes: [{ name: solo, roles: [etcd] }]' });
  await expect(app.chip('solo')).toBeVisible();
  await expect(dialogOf(page)).toBeHidden();
});

test('a huge paste stays out of the text box, shows progress, and can be cancelled', async ({ app, page }) => {
  await page.goto('./');
  await openDialog(page);
  // Holding back the worker's code keeps the reading under way for as long as the test needs.
  const held: (() => unknown)[] = [];
  await page.context().route('**/import.worker*', (route) => void held.push(() => route.abort()));
  await paste(page, largeNodeList(1000));
  await expect(dialogOf(page).getByRole('progressbar')).toBeVisible();
  await app.button('Cancel').click();
  await expect(dialogOf(page).getByRole('textbox')).toHaveValue('');
  await Promise.all(held.map((release) => release()));
  await page.context().unroute('**/import.worker*');

  await page.keyboard.press('ControlOrMeta+v');
  await expect(dialogOf(page)).toContainText('Node list · 1,000 machines');
});

test('a NotReady member is said to be down, and opens as a failing design', async ({ app, page }) => {
  await page.goto('./');
  await openDialog(page);
  await paste(page, NOT_READY_MEMBER);
  await expect(dialogOf(page).getByRole('alert')).toContainText(/down: cp-c.*2 of 3 voters.*none to spare/);
  await app.expectAccessible();
  await app.button(OPEN).click();
  await expect(page).toHaveTitle(/Node list in eu-west-1/);
});

test("etcd's output is read with the nodes, and a label names their hosts", async ({ app, page }) => {
  await page.goto('./');
  await openDialog(page);
  await page.getByText('Commands for your distribution').click();
  await page.getByRole('combobox', { name: 'Distribution' }).selectOption('OpenShift');
  expect(await app.copyWith(app.button('Copy the commands for OpenShift'))).toContain('oc -n openshift-etcd');
  await app.expectAccessible();

  const rows = [1, 2, 3].map((n) => `cp-${n} Ready master 1d example.org/blade=b${n % 2}`);
  await dialogOf(page).getByRole('textbox').focus();
  await paste(page, ['NAME STATUS ROLES AGE LABELS', ...rows, fixture('etcd-table.txt')].join('\n'));
  await expect(dialogOf(page).getByRole('alert')).toContainText(/up with etcd down: cp-3.*2 of 3 voters/);
  await page.getByRole('combobox', { name: /physical host/ }).selectOption('example.org/blade');
  await expect(notes(page, 'Read')).toContainText('2 hosts');
  await app.expectAccessible();
});

test('an import is named after its file, and opens on its findings', async ({ app, page }) => {
  await app.start('Find the flaw');
  await app.tab('Terraform').click();
  await openDialog(page);
  await pick(page, { 'shop-prod.json': fixture('nodes.json') });
  await app.button(OPEN).click();
  await expect(page).toHaveTitle(/shop-prod/);
  await expect(app.tab('Findings')).toHaveAttribute('aria-selected', 'true');
});

test('a dump opens with its workloads, manifests join it as one undo step, and no secret is stored', async ({
  app,
  page,
}) => {
  const workloads = async () => (await storedDesigns(page))[0]?.design.workloads?.map(({ name }) => name);
  const nodes = ['a', 'b', 'c'].map((zone) => node(`w-${zone}`, `hall-${zone}`));
  await page.goto('./');
  await openDialog(page);
  await expect(dialogOf(page)).toContainText('kubectl get nodes,pods,pv,pvc,pdb -A -o json');
  await paste(page, yaml(deployment('web', 3)));
  await expect(dialogOf(page).getByRole('alert')).toContainText('no machines to run them on');
  await page.keyboard.press('ControlOrMeta+a');
  await paste(page, dump([...nodes, pod('db', 0, 'w-a'), pod('db', 1, 'w-b')]));
  await expect(dialogOf(page)).toContainText('3 machines · 1 workload');
  await app.button(OPEN).click();
  await expect.poll(workloads).toEqual(['shop/db']);

  // The YAML editor stores whatever is typed into it, so it must not be the one to take these.
  await app.tab('YAML').click();
  await page.locator('.view-lines').click();
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, stringData: { key: 'PLANTED' } };
  await paste(page, yaml(secret, deployment('web', 3), deployment('api', 2), budget('api', { minAvailable: 1 })));
  await expect(notes(page, 'Read')).toHaveText('2 workloads with 5 replicas; 1 disruption budget.');
  await expect(dialogOf(page)).not.toContainText(SECRETS);
  await app.expectAccessible();
  await app.button('Add to this design').click();
  await expect.poll(workloads).toEqual(['shop/db', 'shop/web', 'shop/api']);

  const linked = await loadLink(await linkOf(app));
  expect(linked).toMatchObject({ value: { budgets: [{ name: 'shop/api' }] } });
  const inPage = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state]));
  expect(JSON.stringify([linked, inPage, await storedDesigns(page)])).not.toMatch(SECRETS);
  await app.run('Undo');
  await expect.poll(workloads).toEqual(['shop/db']);
  expect(await storedDesigns(page)).toMatchObject([
    { design: expect.not.objectContaining({ budgets: expect.anything() }) },
  ]);
});

test('a dump that is too long to hold is streamed, stored, and shared as a file', async ({ app, page }, {
  outputDir,
}) => {
  test.setTimeout(240_000);
  const slowly = expect.configure({ timeout: 120_000 });
  const path = `${outputDir}/large.json`;
  mkdirSync(outputDir, { recursive: true });
  writeLargeDump(path, 1800);
  await page.goto('./');
  await openDialog(page);
  await page.locator('input[type=file]').setInputFiles(path);
  await expect(dialogOf(page).getByRole('progressbar')).toBeVisible();
  await slowly(dialogOf(page)).toContainText('1,800 machines · 1,440 workloads');
  rmSync(path);
  await app.button(OPEN).click();
  await expectSaved(page);

  await page.reload();
  await slowly(page).toHaveTitle(/large/);
  await app.button('Share').click();
  await expect(page.getByRole('dialog')).toContainText('too large for a link');
  const { bytes } = await app.download(() => app.button('Download the file').click());
  expect(String(bytes)).not.toMatch(SECRETS);
  expect(await load(bytes)).toMatchObject({ value: { design: { workloads: { length: 1442 } } } });
});

test('a saved plan says first what applying it would do', async ({ page }) => {
  const cluster = { ...instances('master', 'abc'), ...instances('worker', 'abc') };
  await page.goto('./');
  await openDialog(page);
  await expect(dialogOf(page)).toContainText('terraform show -json');
  await paste(page, planOf(cluster, { 'aws_instance.master[0]': 'replace', 'aws_instance.master[1]': 'replace' }));
  await expect(dialogOf(page).getByRole('alert')).toContainText("Applying this plan destroys etcd's quorum");
  await page.getByRole('button', { name: OPEN }).click();
  await expect(dialogOf(page)).toBeHidden();
  await expect(page.getByText("Applying this plan destroys etcd's quorum").first()).toBeVisible();
});

test('zones that a file leaves to the cloud give a verdict at once, and Terraform once they are named', async ({
  app,
  page,
}) => {
  const managedNodeGroups = [{ name: 'apps', desiredCapacity: 4, privateNetworking: true }];
  await page.goto('./');
  await openDialog(page);
  await paste(
    page,
    yaml({ kind: 'ClusterConfig', metadata: { name: 'plain', region: 'eu-west-1' }, managedNodeGroups }),
  );
  await expect(notes(page, 'Read')).toContainText('spread over 3 unnamed zones');
  await app.button(OPEN).click();
  await app.expectVerdict('meets');

  await app.lane('eu-west-1-unnamed-1').getByText('eu-west-1-unnamed-1').click();
  await page.getByLabel('Which zone it is').selectOption('eu-west-1b');
  await expect(app.lane('eu-west-1b')).toBeVisible();

  await page.getByRole('tab', { name: 'Terraform' }).click();
  const second = page.getByRole('combobox', { name: 'eu-west-1-unnamed-2' });
  await expect(second.getByRole('option')).toHaveText(['Not known yet', 'eu-west-1a', 'eu-west-1c']);
  await app.expectAccessible();
  await second.selectOption('eu-west-1a');
  await page.getByRole('combobox', { name: 'eu-west-1-unnamed-3' }).selectOption('eu-west-1c');
  await expect(app.button('Download zip')).toBeEnabled();
  await app.expectVerdict('meets');
});

test("the tools' commands unfold, and a NodePool beside a dump gives room", async ({ app, page }) => {
  await page.goto('./');
  await openDialog(page);
  await dialogOf(page)
    .getByText(/^Karpenter, kOps/)
    .click();
  expect(await app.copyWith(app.button('Copy the command for Karpenter'))).toContain('nodepools');
  await app.expectAccessible();

  const containers = [{ name: 'main', resources: { requests: { cpu: '3' } } }];
  const items = ['a', 'b'].flatMap((zone, index) => [
    node(zone, `eu-west-1${zone}`, { labels: { 'eks.amazonaws.com/nodegroup': 'base' } }),
    pod('api', index, zone, { containers }, 'ReplicaSet'),
  ]);
  const nodePool = { apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'spare' }, spec: {} };
  await dialogOf(page).getByRole('textbox').focus();
  await paste(page, dump([...items, nodePool]));
  await expect(notes(page, 'Read')).toContainText('The NodePool spare may add machines');
  await app.button(OPEN).click();
  await expect(page.getByText(/must first start 1 worker of spare/).first()).toBeAttached();
});
