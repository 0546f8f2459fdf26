import { gzipSync } from 'node:zlib';

const BUDGET_BYTES = 220_000;

/** What start-up may wait for before it shows the verdict: a link's decoder. */
const AWAITED = ['src/core/codec/load-link.ts'];

function filesBeforeVerdict(bundle) {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const files = new Set(['index.html']);
  function add({ fileName, imports, viteMetadata }) {
    if (files.has(fileName)) return;
    files.add(fileName);
    for (const css of viteMetadata.importedCss) files.add(css);
    for (const imported of imports) add(bundle[imported]);
  }
  chunks.filter((chunk) => chunk.isEntry).forEach(add);
  for (const path of AWAITED) {
    const chunk = chunks.find(({ moduleIds }) => moduleIds.some((id) => id.endsWith(path)));
    if (!chunk) throw new Error(`${path} is no longer in the build. Update the list of what start-up waits for.`);
    add(chunk);
  }
  // A design with a type that is not a usual one waits for its provider's list.
  const lists = Object.values(bundle).filter(({ fileName }) => /more-machines.*\.csv$/.test(fileName));
  if (lists.length === 0) throw new Error('The lists of machine types are no longer in the build.');
  const longest = lists.reduce((a, b) => (b.source.length > a.source.length ? b : a));
  return [...[...files].map((name) => bundle[name]), longest];
}

/** Fails the build when too much must be downloaded before the first verdict. */
export const firstScreenBudget = () => ({
  name: 'first-screen-budget',
  apply: 'build',
  writeBundle(_, bundle) {
    const bytes = filesBeforeVerdict(bundle).reduce(
      (total, file) => total + gzipSync(file.code ?? file.source).length,
      0,
    );
    const figure = `${(bytes / 1000).toFixed(1)} kB gzipped before the first verdict, of ${BUDGET_BYTES / 1000} kB allowed`;
    if (bytes > BUDGET_BYTES) this.error(`${figure}. Load something on demand.`);
    console.log(figure);
  },
});
