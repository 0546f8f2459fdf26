import { gzipSync } from 'node:zlib';

export const BUDGET_BYTES = 220_000;

/** The files of a chunk: itself, all that it imports at once, and their styles. */
function filesOf(bundle, chunk, files = new Set()) {
  if (files.has(chunk)) return files;
  files.add(chunk);
  for (const css of chunk.viteMetadata.importedCss) files.add(bundle[css]);
  for (const imported of chunk.imports) filesOf(bundle, bundle[imported], files);
  return files;
}

/**
 * The page and what it names, which hold the verdict, the canvas, a phone's list, and the readers of links and stored
 * designs. e2e/browser/first-screen.spec.ts shows that nothing else is waited for.
 */
function firstScreen(bundle) {
  const files = Object.values(bundle);
  // A design with a type that is not a usual one waits for its provider's list.
  const lists = files.filter(({ fileName }) => /more-machines.*\.csv$/.test(fileName));
  if (lists.length === 0) throw new Error('The lists of machine types are no longer in the build.');
  const longest = lists.reduce((a, b) => (gzipped(b) > gzipped(a) ? b : a));
  const entry = files.find(({ isEntry }) => isEntry);
  return new Set([bundle['index.html'], ...filesOf(bundle, entry), longest]);
}

function reactFlow(bundle) {
  const chunk = Object.values(bundle).find(({ moduleIds }) => moduleIds?.some((id) => id.includes('/@xyflow/react/')));
  if (!chunk) throw new Error('React Flow is no longer in the build.');
  return filesOf(bundle, chunk);
}

const gzipped = (file) => gzipSync(file.code ?? file.source).length;
const bytesOf = (files) => [...files].reduce((total, file) => total + gzipped(file), 0);
const inWords = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;

/** Fails the build when too much must be downloaded before the first lane and its verdict. */
export const firstScreenBudget = () => ({
  name: 'first-screen-budget',
  apply: 'build',
  writeBundle(_, bundle) {
    const files = firstScreen(bundle);
    const bytes = bytesOf(files);
    const figure = `${inWords(bytes)} gzipped up to the first lane and its verdict, of ${BUDGET_BYTES / 1000} kB allowed`;
    if (bytes > BUDGET_BYTES) this.error(`${figure}. Load something on demand.`);
    const withFlow = bytesOf(new Set([...files, ...reactFlow(bundle)]));
    console.log(`${figure}; ${inWords(withFlow)} with React Flow, which follows to pan and zoom`);
  },
});
