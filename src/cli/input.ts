import { once } from 'node:events';
import { createReadStream, existsSync, fstatSync, readdirSync, statSync, type BigIntStats } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { load, type Loaded } from '@core/codec/load';
import { isLink } from '@core/codec/load-link';
import { isManifest, isWorthEntering, isWorthReading } from '@core/import/folder';
import { isLong, type InputFile, type Opened } from '@core/import/outcome';
import { isSavedPlan } from '@core/import/readers/terraform-json/cause';
import { LIMITS } from '@core/model/limits';
import { inputError, messageOf } from './errors';
import { ALL_SECTIONS, describeImport, importFiles } from './import-files';
import { printNote } from './output';

export interface Input extends Loaded, Pick<Opened, 'stated'> {
  /** What messages call it: the path as given, "stdin" or "link". */
  label: string;
  /** `imported` is another program's file, which `--write` must not replace. */
  origin: 'file' | 'stdin' | 'link' | 'imported';
  /** For another program's files: what was read, and from what. */
  imported?: { opened: Opened; files: InputFile[] };
}

/** By device and inode, so that a file is known under any name: through a link, or as standard input. */
const filesRead = new Set<string>();
const identityOf = ({ dev, ino }: BigIntStats) => `${dev}:${ino}`;

/** Whether this run has read the file. */
export function isInput(path: string): boolean {
  return existsSync(path) && filesRead.has(identityOf(statSync(path, { bigint: true })));
}

/** The bytes, unless there are too many to hold. The importer then reads on, up to its own limit. */
async function contentOf(stream: Readable, size?: number): Promise<InputFile['content']> {
  if (size !== undefined && size > LIMITS.heldBytes) return { size, chunks: stream };
  const head: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    head.push(chunk);
    if ((length += chunk.length) > LIMITS.heldBytes) return { chunks: joined(head, stream) };
  }
  return Buffer.concat(head);
}

async function* joined(head: Buffer[], rest: Readable): AsyncGenerator<Buffer> {
  try {
    yield* head.splice(0);
    yield* rest;
  } finally {
    rest.destroy();
  }
}

let standardInput: InputFile['content'] | undefined;

/** Several clusters may take the same manifests from it. */
async function readStandardInput(size?: number): Promise<InputFile['content']> {
  if (standardInput && isLong(standardInput)) throw new Error('it is too long to use twice. Save it to a file.');
  return (standardInput ??= await contentOf(process.stdin, size));
}

const isShareLink = (file: string) => isLink(file) && !existsSync(file);
export const labelOf = (file: string) => (file === '-' ? 'stdin' : isShareLink(file) ? 'link' : file);

/** FILE is a path, a share link, or `-` for standard input. A link is never fetched: it holds the design itself. */
async function readSource(file: string): Promise<Pick<Input, 'label' | 'origin'> & Pick<InputFile, 'content'>> {
  const label = labelOf(file);
  if (isShareLink(file)) return { label, origin: 'link', content: file };
  const origin = file === '-' ? 'stdin' : 'file';
  try {
    const stats = file === '-' ? fstatSync(0, { bigint: true }) : statSync(file, { bigint: true });
    filesRead.add(identityOf(stats));
    const size = stats.isFile() ? Number(stats.size) : undefined;
    if (file === '-') return { label, origin, content: await readStandardInput(size) };
    const stream = createReadStream(file);
    await once(stream, 'open');
    return { label, origin, content: await contentOf(stream, size) };
  } catch (error) {
    throw new Error(`Cannot read ${label}: ${messageOf(error)}`, { cause: error });
  }
}

function pathsIn(folder: string, isWanted: typeof isWorthReading, depth = 0): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return isWorthEntering(entry.name) ? pathsIn(path, isWanted, depth + 1) : [];
    return isWanted(entry.name, depth, folder) ? path : [];
  });
}

export const isFolder = (file: string) => file !== '-' && existsSync(file) && statSync(file).isDirectory();

/** As `readSource`, but FILE may be a folder too. */
async function readFilesOf(file: string, isWanted = isWorthReading): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const path of isFolder(file) ? pathsIn(file, isWanted).toSorted() : [file]) {
    const { label, content } = await readSource(path);
    files.push({ name: label, content, isInFolder: path !== file });
  }
  return files;
}

/** A cluster's files, and those that `--with` names. */
export async function readAllOf(paths: string[], beside: string[] = []): Promise<InputFile[]> {
  const twice = beside.find((path) => paths.includes(path));
  if (twice)
    throw new Error(`${twice === '-' ? 'Standard input' : twice} cannot be both the cluster and what runs on it.`);
  const files: InputFile[] = [];
  for (const path of new Set(paths)) files.push(...(await readFilesOf(path)));
  for (const path of new Set(beside)) {
    const found = await readFilesOf(path, isManifest);
    if (found.length === 0) throw new Error(`${path} has no YAML or JSON file.`);
    files.push(...found.map((file) => ({ ...file, isBeside: true })));
  }
  return files;
}

async function readImported(label: string, files: InputFile[]): Promise<Input> {
  const opened = await importFiles(files);
  const { design, stated, loaded } = opened;
  // A folder's design has its lines in another file than the label's.
  return {
    locate: () => undefined,
    ...(files[0]?.name === label && loaded),
    design,
    stated,
    label,
    origin: 'imported',
    imported: { opened, files },
  };
}

/** What an import assumed, did not know and skipped. */
export const caveatsOf = ({ imported }: Input): string | undefined =>
  imported &&
  describeImport(
    imported.opened.summary,
    ALL_SECTIONS.filter(([key]) => key !== 'read'),
  );

/** As `readDesign`, but it leaves the caveats to the caller. */
export async function readCluster(file: string, beside?: string[]): Promise<Input> {
  if (beside || isFolder(file)) return readImported(labelOf(file), await readAllOf([file], beside));
  const { label, origin, content } = await readSource(file);
  if (isLong(content)) return readImported(label, [{ name: label, content }]);
  const loaded = await load(content);
  if (loaded.ok) return { ...loaded.value, label, origin };
  const [{ code }] = loaded.problems;
  if (code === 'not-a-design' || code === 'empty' || isSavedPlan(content))
    return readImported(label, [{ name: label, content }]);
  throw inputError(label, loaded.problems);
}

export async function readDesign(file: string, beside?: string[]): Promise<Input> {
  const input = await readCluster(file, beside);
  const caveats = caveatsOf(input);
  // The result rests on what was assumed. That comes last, and not after an error, which stays one message.
  if (caveats) process.once('beforeExit', () => process.exitCode !== 2 && printNote(caveats));
  return input;
}
