// The floors of the source, and the oxlint rule that keeps imports from running back up.
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * From the ground up. A folder imports itself and the floors before its own, and never a folder on the same floor.
 * `*` stands for each folder that no earlier floor names.
 */
const CORE = [
  ['core/providers'],
  ['core/model'],
  ['core/catalog', 'core/codec', 'core/scheduling'],
  ['core/cluster'],
  ['core/analysis'],
  ['core/workloads'],
  ['core/rules', 'core/layout'],
  ['core/export'],
  ['core/advice'],
  ['core/import'],
];

const APP = [
  ['app/platform'],
  ['app/ui'],
  ['app/state'],
  ['app/widgets'],
  ['app/features/sheet'],
  ['app/features/cost', 'app/features/import', 'app/features/settings', 'app/features/suggest'],
  ['app/features/library'],
  ['app/features/*'],
  ['app/shell'],
  ['app/main.tsx'],
];

/** The app and the command line each stand on core, and know nothing of each other. */
const BUILDINGS = [
  [...CORE, ...APP],
  [...CORE, ['cli']],
];

/** Packages that only one part of the source may import. */
const OWNED_PACKAGES = [
  { owner: 'app', pattern: /^(?:react|react-dom|zustand|@xyflow|monaco-editor|idb)(?:\/|$)/ },
  { owner: 'cli', pattern: /^node:/ },
];

const SOURCE = fileURLToPath(new URL('../src', import.meta.url));

const fromSource = (path) => relative(SOURCE, path).replaceAll(sep, '/');

/** The floor that holds a path from `src`, with the folder on it. */
function locate(floors, path) {
  for (const [floor, patterns] of floors.entries()) {
    for (const pattern of patterns) {
      const folder = path.split('/', pattern.split('/').length).join('/');
      if (folder === pattern || pattern === `${dirname(folder)}/*`) return { floor, folder };
    }
  }
  return undefined;
}

/** Why the file, given from `src`, may not import this, if it may not. */
function refusalOf(file, specifier) {
  const floors = BUILDINGS.find((building) => locate(building, file));
  if (!floors) return { messageId: 'noFloor', data: { file } };
  const from = locate(floors, file);

  const isOurs = /^(?:\.|@(?:app|core|testing)\/)/.test(specifier);
  if (!isOurs) {
    const { owner } = OWNED_PACKAGES.find(({ pattern }) => pattern.test(specifier)) ?? {};
    return owner && !file.startsWith(`${owner}/`) ? { messageId: 'owned', data: { owner, specifier } } : undefined;
  }

  const path = specifier.startsWith('@') ? specifier.slice(1) : fromSource(resolve(SOURCE, dirname(file), specifier));
  // Such as package.json.
  if (path.startsWith('../')) return undefined;
  const to = locate(floors, path);
  if (to?.folder === from.folder) return undefined;
  const data = { from: from.folder, to: to?.folder ?? path };
  if (!to || to.floor >= from.floor) return { messageId: 'notBelow', data };
  return to.folder.startsWith('app/features/') && path !== to.folder ? { messageId: 'insides', data } : undefined;
}

const imports = {
  meta: {
    messages: {
      noFloor: '{{file}} is on no floor. Give its folder one in scripts/floors.mjs.',
      notBelow: '{{from}} may not import {{to}}, which is not below it in scripts/floors.mjs.',
      insides: 'Import {{to}} by its index.',
      owned: 'Only src/{{owner}} may import {{specifier}}.',
    },
  },
  create(context) {
    function check(node) {
      const refusal = typeof node.value === 'string' && refusalOf(fromSource(context.filename), node.value);
      if (refusal) context.report({ node, ...refusal });
    }
    const checkSource = ({ source }) => source && check(source);
    return {
      ImportDeclaration: checkSource,
      ImportExpression: checkSource,
      ExportAllDeclaration: checkSource,
      ExportNamedDeclaration: checkSource,
      TSImportType: checkSource,
    };
  },
};

export default { meta: { name: 'floors' }, rules: { imports } };
