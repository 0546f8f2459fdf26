// The lines of another program's file that hold some text as a whole value. Comments never count.
import { once } from 'es-toolkit';
import { isMap, isScalar, isSeq, LineCounter, parseDocument, type YAMLMap } from 'yaml';
import { breaksIn } from '../codec/text';
import { groupBy } from '../model/group-by';
import { LIMITS } from '../model/limits';
import { cleanText, plainText } from './clean-text';
import { isTerraformFile } from './folder';
import { isLong, type InputFile } from './outcome';

export interface Mention {
  line: number;
  /** It gives something its name, and does not just refer to it. */
  declares: boolean;
  /** The Kubernetes object whose name it is. */
  object?: { kind: string; namespace?: string };
  /** It is in Terraform. */
  isCode?: boolean;
}

type Found = Mention & { text: string };

/** A longer document is a dump, whose lines would cost more to find than all else. */
const QUICK_TO_PARSE = 1024 * 1024;

const textIn = (map: YAMLMap, ...path: string[]) => {
  const value = map.getIn(path);
  return typeof value === 'string' ? value : undefined;
};

function valuesOfDocument(text: string, linesAbove: number): Found[] {
  const lineCounter = new LineCounter();
  const { contents, errors } = parseDocument(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    logLevel: 'silent',
    lineCounter,
  });
  const found: Found[] = [];
  function add(node: unknown, declares: boolean, object?: Mention['object']): void {
    if (!isScalar(node) || typeof node.value !== 'string' || !node.range) return;
    found.push({ text: node.value, line: linesAbove + lineCounter.linePos(node.range[0]).line, declares, object });
  }
  /** Within an object that has its name, other names are those of its parts. */
  function walk(node: unknown, isInObject: boolean, field?: unknown): void {
    if (isSeq(node)) for (const item of node.items) walk(item, isInObject, field);
    if (!isMap(node)) return add(node, false);
    const kind = textIn(node, 'kind');
    const isObject = !isInObject && kind !== undefined && kind !== 'ClusterConfig' && node.hasIn(['metadata', 'name']);
    if (isObject)
      add(node.getIn(['metadata', 'name'], true), true, { kind, namespace: textIn(node, 'metadata', 'namespace') });
    for (const { key, value } of node.items) {
      const name = isScalar(key) ? key.value : undefined;
      if (field === 'hosts' && isMap(value)) add(key, true);
      if (name === 'name' && !isInObject && field !== 'metadata') add(value, true);
      else walk(value, isInObject || isObject, name);
    }
  }
  if (errors.length === 0) walk(contents, false);
  return found;
}

/** Only the documents that hold the text are parsed, since a chart may print megabytes of others. */
function inData(text: string): (wanted: string) => Found[] {
  let linesAbove = 0;
  const documents = text.split(/^(?=---(?:\s|$))/m).map((part) => {
    const above = linesAbove;
    linesAbove += breaksIn(part);
    return { part, values: once(() => groupBy(valuesOfDocument(part, above), (one) => one.text)) };
  });
  return (wanted) =>
    documents.flatMap(({ part, values }) =>
      part.length <= QUICK_TO_PARSE && part.includes(wanted) ? (values().get(wanted) ?? []) : [],
    );
}

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|(?:#|\/\/).*|\/\*[^]*?\*\//g;

function inTerraform(text: string): Found[] {
  const code = text.replace(STRING_OR_COMMENT, (token) => (token.startsWith('"') ? token : token.replace(/.+/g, '')));
  return code.split('\n').flatMap((content, index) => {
    const named = /^\s*(?:name\s*=\s*"([^"]+)"|"?([\w-]+)"?\s*=\s*\{)/.exec(content);
    const name = named?.[1] ?? named?.[2];
    const strings = Array.from(content.matchAll(/"([^"]+)"/g), ([, value = '']) => value);
    return [...new Set([...strings, ...(name ? [name] : [])])].map((value) => ({
      text: value,
      line: index + 1,
      declares: value === name,
      isCode: true,
    }));
  });
}

/** A table of kubectl's, or an inventory of Ansible's: a row starts with a machine's name. */
const inRows = (text: string): Found[] =>
  text.split('\n').flatMap((content, index) => {
    const words = /^\s*[#;]/.test(content) ? [] : content.trim().split(/[\s,=]+/);
    return words.map((word, at) => ({ text: word, line: index + 1, declares: at === 0 && words.length > 1 }));
  });

const DATA = /^\s*(?:\{|\[\s*\{)|^["']?[\w-]+["']?:(?:\s|$)/m;

export function mentionsIn({ name, content }: InputFile): (text: string) => Mention[] {
  if (isLong(content) || content.length > LIMITS.importYamlOrHclBytes) return () => [];
  const index = once(() => {
    const text = cleanText(plainText(content));
    const isCode = isTerraformFile(name);
    if (!isCode && DATA.test(text)) return inData(text);
    const byText = groupBy(
      text.length > QUICK_TO_PARSE ? [] : isCode ? inTerraform(text) : inRows(text),
      (one) => one.text,
    );
    return (wanted: string) => byText.get(wanted) ?? [];
  });
  return (text) => index()(text);
}
