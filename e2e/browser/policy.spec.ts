import type { Page } from '@playwright/test';
import { expect, test } from './app';
import { startHost } from './host';

async function watchPolicy(page: Page): Promise<string[]> {
  const violations: string[] = [];
  await page.exposeFunction('noteViolation', (directive: string) => violations.push(directive));
  await page.addInitScript(() => {
    addEventListener(
      'securitypolicyviolation',
      (event) => Reflect.get(window, 'noteViolation')(event.effectiveDirective),
      true,
    );
  });
  return violations;
}

test('every tab, dialog and export works under the policy', async ({ app, page }) => {
  test.slow();
  const violations = await watchPolicy(page);
  await app.start('Find the flaw');

  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await expect(page.getByRole('tabpanel')).not.toBeEmpty();
    if (/Terraform|YAML/.test(await tab.innerText())) await expect(page.locator('.view-line').first()).toBeVisible();
  }
  await app.tab('Findings').click();

  await app.button('Export').click();
  await expect(page.getByRole('menuitem').first()).toBeVisible();
  // One that ends in an ellipsis opens a dialog, and those are tried below.
  const exports = await page.getByRole('menuitem').filter({ hasNotText: '…' }).allInnerTexts();
  await page.keyboard.press('Escape');
  for (const label of exports) expect((await app.download(() => app.run(label))).bytes.length).toBeGreaterThan(0);

  // A command whose label ends in an ellipsis asks for more, and all but one do that in a dialog.
  await page.keyboard.press('ControlOrMeta+k');
  const asking = page.getByRole('dialog').getByRole('option').filter({ hasText: '…', hasNotText: 'Open a file' });
  await expect(asking.nth(5)).toBeAttached();
  const labels = (await asking.allInnerTexts()).map((text) => text.replace(/….*/s, '…'));
  await page.keyboard.press('Escape');
  for (const label of labels) {
    await app.run(label);
    await expect(
      page.getByRole('dialog').filter({ hasNot: page.getByRole('combobox', { name: 'Commands' }) }),
      label,
    ).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  expect(violations).toEqual([]);
});

test('the policy blocks inline script, eval and every request to another origin', async ({ page }) => {
  const elsewhere = await startHost();
  const violations = await watchPolicy(page);
  await page.goto('./');
  await page.evaluate(async (url) => {
    const add = (tag: string, properties: object) =>
      document.body.append(Object.assign(document.createElement(tag), properties));
    add('script', { text: 'document.body.dataset.ran = "inline"' });
    add('img', { src: `${url}icon.svg` });
    add('iframe', { src: url });
    // oxlint-disable-next-line typescript/no-implied-eval -- this is what must be blocked
    setTimeout(() => setTimeout('document.body.dataset.ran = "eval"'));
    await fetch(url, { mode: 'no-cors' }).catch(() => {});
  }, elsewhere.url);

  await expect
    .poll(() => violations.toSorted())
    .toEqual(['connect-src', 'frame-src', 'img-src', 'script-src', 'script-src-elem']);
  await expect(page.locator('body')).not.toHaveAttribute('data-ran');
  expect(elsewhere.requests).toEqual([]);
  await elsewhere.remove();
});
