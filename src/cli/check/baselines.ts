// What `--against OLD` means for each argument. OLD is one cluster, or an earlier checkout of the current folder.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { isFolder, labelOf, readCluster, type Input } from '../input';

export type Baseline = 'new' | 'removed' | { label: string; read: () => Promise<Input> };

/** Where the checkout would hold it. What is no path, or lies outside the current folder, has no such place. */
function twinIn(checkout: string, file: string): string | undefined {
  const path = relative('.', file);
  const isInside = labelOf(file) === file && !isAbsolute(path) && path.split(sep)[0] !== '..';
  return isInside ? join(checkout, path) : undefined;
}

/** In a wrong folder every file would seem new, and pass. So it must hold one of them, or be much like this folder. */
function isCheckout(folder: string, files: readonly string[]): boolean {
  if (files.some((file) => existsSync(twinIn(folder, file) ?? ''))) return true;
  const names = readdirSync(folder).filter((name) => name !== '.git');
  const sharedWith = (other: string) => names.filter((name) => existsSync(join(other, name))).length;
  // Two folders of Terraform have the same few files, which the current folder may have too.
  const isLikeTheCluster = files.length === 1 && files.some((file) => sharedWith(file) >= sharedWith('.'));
  return !isLikeTheCluster && 2 * sharedWith('.') > names.length;
}

function inCheckout(checkout: string, file: string, beside?: string[]): Baseline {
  const twin = twinIn(checkout, file);
  if (twin === undefined)
    throw new Error(
      `${labelOf(file)} is no path in the current folder, so ${checkout} cannot hold its earlier version.`,
    );
  if (!existsSync(twin)) return 'new';
  if (!existsSync(file)) return 'removed';
  // Manifests from outside the checkout are the same for both.
  const earlier = beside?.flatMap((path) => {
    const old = twinIn(checkout, path);
    return old === undefined ? path : existsSync(old) ? old : [];
  });
  return { label: twin, read: () => readCluster(twin, earlier?.length ? earlier : undefined) };
}

/** In the order of `files`. Throws if OLD is not what it must be, before anything is checked. */
export async function baselinesOf(old: string, files: readonly string[], beside?: string[]): Promise<Baseline[]> {
  if (old === '') throw new Error('--against is empty. It takes a cluster, or an earlier checkout of this folder.');
  if (old === '-' && [...files, ...(beside ?? [])].includes('-'))
    throw new Error('Standard input cannot be both OLD and what is checked.');
  if (isFolder(old)) {
    if (realpathSync(old) === realpathSync('.'))
      throw new Error(`--against ${old} is the current folder, so each file would be held against itself.`);
    if (isCheckout(old, files)) return files.map((file) => inCheckout(old, file, beside));
    const [first = '', second] = files;
    if (second !== undefined || !isFolder(first)) {
      const lacking = twinIn(old, first);
      throw new Error(
        `--against ${old} is no earlier checkout of the current folder${lacking ? `: there is no ${lacking}, and most of what it holds is not here` : ''}.`,
      );
    }
  }
  const input = await readCluster(old, beside);
  return files.map(() => ({ label: input.label, read: async () => input }));
}
