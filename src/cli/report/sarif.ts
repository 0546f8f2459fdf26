// SARIF 2.1.0, with all that GitHub's code scanning requires of it.
import { createHash } from 'node:crypto';
import { REGRESSION_RULES } from '@core/advice/regressions/regression';
import { unique } from '@core/model/queries';
import INDEX from '../../../docs/rules.md?raw';
import { version } from '../../../package.json';
import { isNew, NEW_FILE, type Examined, type Place } from '../check/examined';
import { COMMAND_RULES, messageOf, pathInRepository, remarksOf, type Remark } from './remarks';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** The manual's own pages, so that the two cannot differ. */
const PAGES = import.meta.glob<string>('../../../docs/rules/*.md', { query: '?raw', import: 'default', eager: true });
const WITHOUT_PAGES: Record<string, string> = { ...REGRESSION_RULES, ...COMMAND_RULES };

const withoutMarkup = (markdown: string) => markdown.replace(/^#+ |`|\*\*/gm, '').replace(/\[(.*?)\]\(.*?\)/gs, '$1');

function ruleOf(id: string) {
  const page = PAGES[`../../../docs/rules/${id}.md`] ?? WITHOUT_PAGES[id] ?? id;
  // Links to other pages of the manual would lead nowhere.
  const markdown = page
    .replace(/^# .*|^## Example\n[^]*?(?=^## |$(?![^]))/gm, '')
    .replace(/\[([^\]]*)\]\((?!https:)[^)]*\)/g, '$1')
    .trim();
  // The first paragraph, with any list that it leads into.
  const [opening = ''] = markdown.split(/\n\n(?!- )/);
  const inIndex = new RegExp(String.raw`^\| \[${id}\].*\| (.*?) +\|$`, 'm').exec(INDEX)?.[1];
  return {
    id,
    name: id,
    shortDescription: { text: withoutMarkup(inIndex ?? opening) },
    fullDescription: { text: withoutMarkup(opening).replace(/\s+/g, ' ').trim() },
    help: { text: withoutMarkup(markdown), markdown },
    properties: { tags: ['reliability'] },
  };
}

/** Code scanning needs a line, so the first stands for a file as a whole. */
const locationOf = ({ file, line = 1 }: Place) => ({
  physicalLocation: {
    artifactLocation: { uri: pathInRepository(file).split('/').map(encodeURIComponent).join('/') },
    region: { startLine: line },
  },
});

/** SARIF takes `[words](target)` for a link, and `{0}` for a placeholder. */
const asText = (text: string) => ({
  text: text.replace(/\[([^[\]]*)\](?=\()/g, String.raw`\[$1\]`).replace(/\{\d+\}/g, '{$&}'),
});

/** From what it is about, so that an alert outlives edits around it and changes to its figures. */
function fingerprinter(): (remark: Remark) => string {
  const seen = new Map<string, number>();
  return ({ cluster, rule, subject }) => {
    const identity = JSON.stringify([pathInRepository(cluster), rule, subject.toSorted()]);
    const hash = createHash('sha256').update(identity).digest('hex').slice(0, 16);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${hash}:${seen.get(hash)}`;
  };
}

export function sarifOf(all: readonly Examined[]) {
  const remarks = all.flatMap(remarksOf);
  const rules = unique(remarks.map(({ rule }) => rule)).toSorted();
  const fingerprintOf = fingerprinter();
  const results = remarks.map((remark) => ({
    ruleId: remark.rule,
    ruleIndex: rules.indexOf(remark.rule),
    // Code scanning ignores suppressions, and an accepted error would fail its check.
    level: remark.accepted === undefined ? LEVELS[remark.severity] : 'note',
    message: asText(messageOf(remark)),
    locations: [locationOf(remark.place)],
    partialFingerprints: { primaryLocationLineHash: fingerprintOf(remark) },
    suppressions:
      remark.accepted === undefined ? [] : [{ kind: 'inSource', status: 'accepted', justification: remark.accepted }],
  }));
  const toolExecutionNotifications = all.filter(isNew).map(({ label, place }) => ({
    level: 'note',
    message: asText(`${label}: ${NEW_FILE}`),
    locations: [locationOf(place)],
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Quorate', semanticVersion: version, rules: rules.map(ruleOf) } },
        // A file that cannot be read is a result, and the others' results stand.
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results,
      },
    ],
  };
}
