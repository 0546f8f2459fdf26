import { runnerImport, Visitor } from 'vite';

const NOTES = 'src/core/model/field-notes.ts';
const DECLARERS = new Set(['required', 'optional', 'filled']);

/** What a declaration says in words: its second argument, and its `otherwise`. */
function wordsOf({ callee, arguments: [, about, notes] }) {
  if (!DECLARERS.has(callee.name)) return [];
  const otherwise = notes?.properties?.find(({ key }) => key?.name === 'otherwise');
  return otherwise ? [about, otherwise.value] : [about];
}

/**
 * The first screen needs the fields to check a design, but only the YAML editor needs what is said of them. So the
 * page's build works `FIELD_NOTES` out ahead, and empties the texts where the fields are declared.
 */
export const fieldNotesPlugin = () => ({
  name: 'field-notes',
  apply: 'build',
  async load(id) {
    if (!id.endsWith(NOTES)) return undefined;
    const { module } = await runnerImport(id);
    return `export const FIELD_NOTES = new Map(${JSON.stringify([...module.FIELD_NOTES])});`;
  },
  transform: {
    filter: { id: /\/src\/core\/model\//, code: './declare' },
    handler(code) {
      const texts = [];
      new Visitor({ CallExpression: (call) => texts.push(...wordsOf(call)) }).visit(this.parse(code));
      const fromLast = texts.toSorted((a, b) => b.start - a.start);
      return fromLast.reduce((rest, { start, end }) => `${rest.slice(0, start)}''${rest.slice(end)}`, code);
    },
  },
});
