import { parse } from 'yaml';
import { expect, test } from './app';
import { holdBack } from './hold-back';
import { A, B, C, SHOP } from './shop-dump';
import { expectSaved } from './storage';

const STARTER = 'A cluster with workloads';

const tableOn = (page) => page.getByRole('table', { name: 'Workloads', exact: true });
const rowsOn = (page) => tableOn(page).locator('tbody');
const rowOf = (page, name: string) =>
  rowsOn(page).filter({ has: page.getByRole('button', { name: `Edit ${name}`, exact: true }) });
const testedOn = (page) => page.getByRole('region', { name: 'Failure test' }).getByRole('group', { name: 'Workloads' });
const lossOf = (page, lost: string) =>
  page.getByRole('row').filter({ has: page.getByRole('button', { name: lost, exact: true }) });
const field = (page, name: string) => page.getByRole('dialog').getByLabel(name, { exact: true });
const addWorker = (app, zone: string) => app.button(new RegExp(`^More .* workers in ${zone}`)).click();

async function openShop(app) {
  await app.page.goto('./');
  await app.button('Import').click();
  await app.importPasted(SHOP);
  await expect(app.verdict).toContainText('strands shop/broker');
}

async function bring(app, design: object) {
  await app.page.goto('./');
  await app.button('Import').click();
  await app.page.getByRole('textbox', { name: 'Text to import' }).fill(JSON.stringify(design));
  await app.button('Read').click();
}

const drawn = (workloads: object[], each = 2) => ({
  quorate: 2,
  provider: 'aws',
  regions: [{ id: 'eu-west-1', zones: [A, B, C] }],
  nodes: [A, B, C].map((zone, index) => ({ name: `cp-${index + 1}`, roles: ['controller', 'etcd'], zone })),
  pools: [{ name: 'general', machine: 'm6i.xlarge', zones: { [A]: each, [B]: each, [C]: each } }],
  workloads,
});

test('a dump is pasted, a zone takes two workloads, a fix is copied, and one more machine mends a third', async ({
  app,
  page,
}) => {
  await openShop(app);
  await expect(lossOf(page, A)).toContainText(/2\sout, 1\sdegraded/);
  await expect(lossOf(page, B)).not.toContainText(/\sout/);

  const dns = app.finding('workload-interrupted');
  const openDns = () => dns.getByRole('button', { name: /interrupts shop\/dns/ }).click();
  await openDns();
  const copied = await app.copyWith(dns.getByRole('button', { name: /^Copy: Spread shop\/dns/ }));
  expect(parse(copied).spec.template.spec.topologySpreadConstraints).toMatchObject([
    { topologyKey: 'topology.kubernetes.io/zone', nodeTaintsPolicy: 'Honor' },
  ]);
  await expect(dns.getByRole('group', { name: /^Manifest/ })).toHaveText(copied);
  await expect(dns).not.toContainText(/costs|a month/);
  await app.expectAccessible();

  await app.finding('workload-stranded').getByRole('button', { name: 'Show me' }).first().click();
  await expect(testedOn(page)).toContainText(
    /shop\/broker never recovers.*shop\/dns is out at once.*volumes are in eu-west-1a/,
  );
  await testedOn(page).getByRole('button', { name: 'See each' }).click();
  await expect(rowsOn(page)).toHaveText([
    /^shop\/broker1 of 31 of 3Stranded.*their volumes are in eu-west-1a/,
    /^shop\/dns0 of 22 of 2Interrupted/,
    /^shop\/api2 of 43 of 4Degraded.*asks for 1\.75 cores/,
    /^shop\/web2 of 33 of 3Runs/,
  ]);
  await app.expectAccessible();

  await app.button('Edit').click();
  await addWorker(app, B);
  await app.button('Show me shop/broker').click();
  await expect(rowOf(page, 'shop/api')).toHaveText(/^shop\/api2 of 44 of 4Runs/);
  await expect(rowOf(page, 'shop/broker')).toHaveAttribute('data-standing', 'stranded');

  await app.tab('Findings').click();
  await openDns();
  await dns.getByRole('button', { name: /^Try it here/ }).click();
  await expect(dns).toHaveCount(0);
  await expect(page.getByText('Only the design has changed')).toBeVisible();
  await expectSaved(page);
  await page.reload();
  await expect(lossOf(page, A)).toContainText(/1\sout/);
  expect(await page.content()).not.toContain('PLANTED');
});

test('nothing passes while the workloads are waited for', async ({ app, page }) => {
  const release = await holdBack(page, 'workloads');
  await app.start(STARTER);
  await app.expectVerdict('waiting');
  await expect(app.verdict).not.toContainText(/Survives|passed/);
  await expect(page.getByText('No findings')).toHaveCount(0);
  await expect(lossOf(page, A)).toContainText('waiting');
  await app.expectAccessible();

  await app.hold(app.palette('Workers'), A);
  await expect(app.lane(B)).toContainText('trying…');
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await app.chip('cp-1').click();
  await expect(page.getByRole('region', { name: 'OK to stop' })).toHaveAttribute('data-ok', 'unknown');
  await lossOf(page, A).getByRole('button').click();
  await expect(testedOn(page)).toHaveAttribute('data-ok', 'null');
  await app.tab('Workloads').click();
  await expect(rowsOn(page)).toHaveText([/Waiting/, /Waiting/, /Waiting/]);
  await app.run('What is OK to stop');
  await expect(page.getByRole('list', { name: 'Answers' }).locator('[data-ok=yes]')).toHaveCount(0);

  release();
  await expect(page.getByRole('dialog').getByRole('heading', { level: 3 })).not.toContainText('Working out');
  await expect(page.getByRole('list', { name: 'Answers' }).locator('[data-ok=yes]').first()).toBeVisible();
  await page.keyboard.press('Escape');
  await app.expectVerdict('meets');
  await expect(testedOn(page)).toHaveAttribute('data-ok', 'true');
});

test('an edit takes the pass away at once, and neither moves the drawing nor empties the findings', async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1000, height: 800 });
  await app.start(STARTER);
  await app.expectVerdict('meets');
  await expect(app.finding('workload-degraded')).toBeVisible();
  await page.evaluate(() => {
    const find = (selector) => document.querySelector(selector);
    const look = () => [
      find('[data-verdict]').dataset.verdict,
      find('main').offsetTop,
      !!find('[data-rule^=workload]'),
    ];
    window.seen = [look()];
    new MutationObserver(() => window.seen.push(look())).observe(find('#root'), {
      subtree: true,
      attributeFilter: ['data-verdict'],
    });
  });
  await addWorker(app, A);
  await expect.poll(() => page.evaluate(() => window.seen.length)).toBe(3);
  const seen = await page.evaluate(() => window.seen);
  expect(seen).toEqual(['meets', 'waiting', 'meets'].map((verdict) => [verdict, seen[0][1], true]));
});

test('a worker that fails gives unknown with the cause, and can be tried again', async ({ app, page }) => {
  await page.context().route('**/workloads.worker*', (route) => route.abort());
  await app.start(STARTER);
  await app.expectVerdict('unknown');
  await expect(app.verdict).toContainText('did not load');
  await expect(lossOf(page, A)).toContainText('unknown');
  await app.chip('cp-1').click();
  await expect(page.getByRole('region', { name: 'OK to stop' })).toContainText(/Not known to be OK.*did not load/);
  await page.context().unroute('**/workloads.worker*');
  await app.verdict.getByRole('button', { name: 'Try again' }).click();
  await app.expectVerdict('meets');
});

test('a drag, the library, a comparison, a suggestion and the exports all count the workloads', async ({
  app,
  page,
}) => {
  // Each worker holds one pod, so four must outlive a zone.
  await bring(app, drawn([{ name: 'api', replicas: 4, minAvailable: 4, cpu: 3 }]));
  await app.expectVerdict('meets');
  await app.hold(page.getByRole('group', { name: 'Pool general' }).last(), B);
  await expect(app.lane(B)).toContainText('would fail');
  await page.mouse.up();
  await expect(app.verdict).toContainText(`Losing ${B} strands api`);

  for (const command of ['Review (Markdown)', 'Drawing (SVG)']) {
    const { bytes } = await app.download(() => app.run(command));
    expect(bytes.toString()).toContain('strands api');
  }
  await app.button('Suggest').click();
  const suggested = page.getByRole('list', { name: 'Suggestions' }).getByRole('listitem').first();
  await expect(suggested).toContainText('With the workloads: Survives');
  await page.getByRole('checkbox', { name: /^Keep the capacity/ }).uncheck();
  await field(page, 'Workers after the loss').fill('2');
  await page.keyboard.press('Enter');
  await expect(suggested).toContainText('With the workloads: api is under its need');
  await suggested.getByRole('button').click();
  await expect(app.verdict).toContainText('api is under its need');

  await app.run('Your designs');
  await page
    .getByRole('list', { name: 'Designs' })
    .getByRole('button', { name: `Losing ${B} strands api` })
    .click();
  await addWorker(app, A);
  await addWorker(app, A);
  await app.button('Compare').click();
  await page.getByRole('button', { name: /as it was when opened.*strands api/ }).click();
  await expect(page.getByRole('row', { name: /^Verdict/ })).toHaveText(/FailsMeets goal/);
});

test('a machine is not OK to stop where its pod cannot move', async ({ app, page }) => {
  await openShop(app);
  await app
    .lane(A)
    .getByRole('button', { name: `Zone ${A}` })
    .click();
  const answer = page.getByRole('region', { name: 'OK to stop', exact: true });
  await expect(answer).toHaveAttribute('data-ok', 'no');
  await expect(answer).toContainText('shop/broker');
  await app.button('What can I stop?').click();
  const listed = (name) =>
    page
      .getByRole('list', { name: 'Answers' })
      .getByRole('listitem')
      .filter({ hasText: new RegExp(`^${name} `) });
  await expect(listed('b-1')).toHaveAttribute('data-ok', 'no');
  await expect(listed('b-1')).toContainText('cannot move');
  await expect(listed('cp-1')).toHaveAttribute('data-ok', 'yes');
});

test('by the keyboard alone, a workload is added, refused, changed and removed', async ({ app, page }) => {
  const { keyboard } = page;
  async function tabTo(target) {
    for (let presses = 0; presses < 60 && !(await target.evaluate((element) => element.matches(':focus'))); presses++)
      await keyboard.press('Tab');
    await expect(target).toBeFocused();
  }
  await app.start('Three zones, stacked');
  await expect(app.tab('Workloads')).toHaveCount(0);
  await tabTo(page.getByRole('tabpanel').getByRole('button', { name: 'Check pods too' }));
  await keyboard.press('Enter');
  await tabTo(app.button('Add a workload'));
  await app.expectAccessible();
  await keyboard.press('Enter');
  await expect(field(page, 'Name')).toBeFocused();
  for (const text of ['<b>api</b>', '6', '7', '2500m']) {
    await keyboard.type(text);
    await keyboard.press('Tab');
  }
  await keyboard.press('Enter');
  await expect(field(page, 'Must stay running')).toBeFocused();
  await expect(page.getByRole('alert')).toContainText('more than its replicas');
  await app.expectAccessible();
  await keyboard.press('ControlOrMeta+a');
  await keyboard.type('5\n');
  await expect(rowOf(page, '<b>api</b>')).toHaveText(/4 of 64 of 6Stranded/);
  await app.expectVerdict('fails');

  await tabTo(app.button('Show me <b>api</b>'));
  await keyboard.press('Enter');
  await expect(testedOn(page)).toHaveAttribute('data-ok', 'false');
  await tabTo(app.button('Edit <b>api</b>'));
  await keyboard.press('Enter');
  await tabTo(field(page, 'Cores each'));
  await keyboard.type('1\n');
  await expect(testedOn(page)).toHaveAttribute('data-ok', 'true');
  await app.expectVerdict('meets');

  await expect(app.button('Edit <b>api</b>')).toBeFocused();
  await keyboard.press('Enter');
  await tabTo(app.button('Remove'));
  await keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Do the applications survive?' })).toBeVisible();
  await keyboard.press('ControlOrMeta+z');
  await expect(rowsOn(page)).toHaveCount(1);
});

test('of thousands of workloads a page is shown, with the worst on top, and any can be found', async ({
  app,
  page,
}) => {
  const many = Array.from({ length: 2000 }, (_, index) => ({
    name: `app-${index}`,
    replicas: index % 10 === 0 ? 2 : 0,
  }));
  await page.goto('./');
  await app.button('Import').click();
  await page
    .getByRole('dialog')
    .locator('input[type=file]')
    .setInputFiles({
      name: 'many.quorate.yaml',
      mimeType: 'text/plain',
      buffer: Buffer.from(JSON.stringify(drawn([...many, { name: 'huge', replicas: 2, cpu: 64 }], 3))),
    });
  await app.expectVerdict('fails');
  await expectSaved(page);
  await page.reload();
  await app.tab('Workloads').click();
  await expect(rowsOn(page).first()).toHaveText(/^huge.*Stranded/);
  await expect(rowsOn(page)).toHaveCount(50);
  await page.getByRole('searchbox', { name: 'Search the workloads' }).fill('app-1999');
  await expect(rowsOn(page)).toHaveText([/^app-1999/]);
});

test('among many workloads a fix stays up through an edit, and is tried again before it can be applied', async ({
  app,
}) => {
  const idle = Array.from({ length: 60 }, (_, index) => ({ name: `app-${index}`, replicas: 0 }));
  await bring(app, drawn([...idle, { name: 'api', replicas: 5, minAvailable: 5, cpu: 3 }]));
  const fix = app.finding('workload-stranded').getByRole('list', { name: 'Fixes' }).getByRole('button').first();
  await expect(fix).toHaveText(/^Add 2 workers/);
  await addWorker(app, A);
  await expect(fix).toHaveText(/^Add 1 worker/);
  await fix.click();
  await app.expectVerdict('meets');
});
