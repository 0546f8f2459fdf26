// What may be written at the cursor. The text is often invalid just then, so names come from the last good design.
import { allMachineTypes, describeMachine } from '@core/catalog/machines';
import { catalogRegion, catalogRegions, possibleZones } from '@core/catalog/regions';
import { allFields } from '@core/model/declare';
import { DESIGN, type Design } from '@core/model/design';
import { FIELD_NOTES } from '@core/model/field-notes';
import type { Referent, Traits } from '@core/model/fields';
import { hostsOf } from '@core/model/queries';
import { RULES } from '@core/rules';
import { WORKLOAD_RULES } from '@core/rules/workload-report';
import { isMap, isPair, isScalar, parseDocument, stringify, visit } from 'yaml';

interface Completion {
  label: string;
  insert: string;
  isField: boolean;
  detail?: string;
}

type Choice = [id: string, detail?: string];

const FIELDS = new Map(allFields(DESIGN).map(([path, field]) => [path.join('.'), field]));
const MARK = 'quorate0cursor';

const declaredZones = ({ regions }: Design) =>
  regions.flatMap((region) => region.zones.map(({ id }): Choice => [id, `in ${region.id}`]));
const declaredRegions = ({ provider, regions }: Design) =>
  regions.map(({ id }): Choice => [id, catalogRegion(provider, id)?.place]);
const declaredPlaces = (design: Design) => [...declaredZones(design), ...declaredRegions(design)];
const machines = ({ provider }: Design) =>
  allMachineTypes(provider).map((type): Choice => [type.id, describeMachine(type)]);
const hosts = (design: Design) => hostsOf(design).map((host): Choice => [host]);

function catalogZones({ provider }: Design, regionId?: string): Choice[] {
  const region = regionId === undefined ? undefined : catalogRegion(provider, regionId);
  return region ? possibleZones(region).map((id) => [id, region.place]) : [];
}

const IDS: Record<Referent, (design: Design, regionId?: string) => Choice[]> = {
  zone: declaredZones,
  region: declaredRegions,
  'zone or region': declaredPlaces,
  host: hosts,
  'anything named': (design) => [
    ...declaredPlaces(design),
    ...[...design.nodes, ...design.pools].map(({ name }): Choice => [name]),
    ...hosts(design),
  ],
  'catalog zone': catalogZones,
  'catalog region': ({ provider }) => catalogRegions(provider).map(({ id, place }) => [id, place]),
  'machine type': machines,
  rule: () => [...RULES, ...WORKLOAD_RULES].map(({ id }) => [id]),
};

interface Context {
  /** The fields around the cursor, from the outermost. */
  path: string[];
  /** A field's name goes here, and not a value. */
  isKey: boolean;
  /** The fields that stand beside it. */
  written: string[];
  regionId?: string;
}

const textOf = (node: unknown) => (isScalar(node) ? String(node.value) : '');

/** The parser forgives much, so the text is parsed with a mark at the cursor, and the mark is then looked for. */
function contextOf(marked: string): Context | undefined {
  let found: Context | undefined;
  visit(parseDocument(marked, { uniqueKeys: false, prettyErrors: false }), {
    Scalar(role, { value }, ancestors) {
      if (value !== MARK) return undefined;
      const isKey = role === 'key';
      const path = ancestors.filter(isPair).map(({ key }) => textOf(key));
      const maps = ancestors.filter(isMap);
      found = {
        path: isKey ? path.slice(0, -1) : path,
        isKey,
        written: (isKey && maps.at(-1)?.items.map(({ key }) => textOf(key))) || [],
        regionId: textOf(maps[1]?.get('id', true)),
      };
      return visit.BREAK;
    },
  });
  return found;
}

function choicesOf(design: Design, { refersTo, choices = [] }: Traits, regionId?: string): Choice[] {
  return refersTo ? IDS[refersTo](design, regionId) : choices.map((value) => [String(value)]);
}

function contextBetween(before: string, after: string): Context | undefined {
  // A word alone on its line is a field that has no colon yet.
  const standsAlone = /(?:^|\n) *$/.test(before.slice(-200)) && /^ *(?:\n|$)/.test(after);
  const parts = `${before}${MARK}${standsAlone ? ':' : ''}${after}`.split(/\n(?=[^\s#-])/);
  // Of the other top-level fields only the names, so that neither their errors nor their length matter.
  return contextOf(parts.map((part) => (part.includes(MARK) ? part : part.replace(/:[^]*/, ':'))).join('\n'));
}

const noteAt = (path: readonly string[], name: string) => FIELD_NOTES.get([...path, name].join('.'));

/** What is said of the field whose name stands between these two texts. */
export function noteBetween(before: string, name: string, after: string): string | undefined {
  const context = contextBetween(before, after);
  return context?.isKey ? noteAt(context.path, name) : undefined;
}

/** `before` and `after` are the text on each side of the word at the cursor. */
export function completions(design: Design, before: string, after: string): Completion[] {
  const context = contextBetween(before, after);
  if (!context) return [];
  const { path, isKey, written, regionId } = context;
  const here: Traits = path.length > 0 ? (FIELDS.get(path.join('.')) ?? {}) : { fields: DESIGN };
  const hasColon = after.startsWith(':');
  const asField = (label: string, detail?: string, name = label): Completion => ({
    label,
    detail,
    isField: true,
    insert: hasColon ? name : `${name}: `,
  });

  const isItem = /- +$/.test(before.slice(-200));
  const bare = here.short && !isKey ? here.fields?.[here.short] : undefined;
  if (here.fields && !bare) {
    const unwritten = isKey || isItem ? Object.keys(here.fields).filter((name) => !written.includes(name)) : [];
    return unwritten.map((name) => asField(name, noteAt(path, name)));
  }
  if (isKey !== !!here.isByName) return [];
  return choicesOf(design, bare ?? here, regionId)
    .filter(([id]) => !written.includes(id))
    .map(([label, detail]) => {
      const insert = here.choices ? label : spelt(label);
      return isKey ? asField(label, detail, insert) : { label, detail, insert, isField: false };
    });
}

/** Quoted where YAML would take it for something else, in a list on one line too. */
function spelt(id: string): string {
  return /[,[\]{}]/.test(id) ? JSON.stringify(id) : stringify(id, { lineWidth: 0 }).trimEnd();
}
