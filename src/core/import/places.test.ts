import { readFileSync } from 'node:fs';
import { CONTROL_PLANE, fixture, listedNode, nodeList } from '@testing/cluster-files';
import { expect, test } from 'vitest';
import { check } from '../rules/check';
import { placesIn } from './places';
import { readFiles } from './read';

async function opened(texts, beside = {}) {
  const files = Object.entries({ ...texts, ...beside }).map(([name, content]) => ({
    name,
    content,
    isBeside: name in beside,
  }));
  const outcome = await readFiles(files);
  expect(outcome.type).toBe('design');
  const placeOf = placesIn(outcome, files);
  const shown = (subject) => {
    const { file, line } = placeOf({ at: [], involves: [], ...subject });
    return { file, line, text: line && (texts[file] ?? beside[file]).split('\n')[line - 1].trim() };
  };
  return { design: outcome.design, shown };
}

const onWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

test.each(['nodes.json', 'nodes.txt', 'eksctl.yaml', 'kops.yaml', 'install-config.yaml', 'eks.tf'])(
  'a line of %s holds the name that it is given for, also as Windows saves it',
  async (file) => {
    const [plain, saved] = [
      await opened({ [file]: fixture(file) }),
      await opened({ [file]: onWindows(fixture(file)) }),
    ];
    const { nodes, pools, regions } = plain.design;
    const names = [
      ...[...nodes, ...pools].map(({ name }) => name),
      ...regions.flatMap(({ zones }) => zones.map(({ id }) => id)),
    ];
    const placed = names.map((name) => ({ name, ...plain.shown({ at: [name] }) })).filter(({ line }) => line);
    expect(placed.length).toBeGreaterThan(0);
    for (const { name, line, text } of placed) {
      expect(text).toContain(name);
      expect(saved.shown({ at: [name] }).line).toBe(line);
    }
  },
);

test('a comment, an owner and a name that stands twice give no line', async () => {
  const eksctl = `apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: { name: apps, region: eu-west-1 }
# name: apps
managedNodeGroups:
  - desiredCapacity: 2
    name: apps
  - name: twice
addons:
  - name: twice
`;
  const { shown } = await opened({ 'eksctl.yaml': eksctl });
  expect([shown({ at: ['apps'] }).line, shown({ at: ['twice'] }).line]).toEqual([7, undefined]);
});

test('a host is at the first label that names it', async () => {
  const onHost = (name, host) => listedNode(name, { ...CONTROL_PLANE, 'topology.scs.community/host-id': host });
  const items = [onHost('cp-1', 'esx-1'), onHost('cp-2', 'esx-2')];
  const { shown } = await opened({ 'nodes.json': JSON.stringify(JSON.parse(nodeList(...items)), null, 2) });
  expect(shown({ at: ['esx-2'] }).text).toContain('host-id": "esx-2"');
  expect(shown({ at: ['cp-2'] }).text).toBe('"name": "cp-2",');
});

const DESIGN = `${/^```yaml\n(.*?)^```/ms.exec(readFileSync('docs/rules/quorum-zone-loss.md', 'utf8'))[1]}workloads:
  - { name: shop/api, replicas: 2 }
  - { name: own, replicas: 2, cpu: 900 }
`.replace('quorate: 1', 'quorate: 2');

const deployment = (namespace) => `---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: ${namespace} }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  namespace: ${namespace}
  name: api
spec:
  replicas: 2
  template:
    spec:
      containers: [{ name: api, resources: { requests: { cpu: 900 } } }]
`;

test("a workload is at its own manifest, and the design's findings stay in the design", async () => {
  const manifests = {
    'a.yaml': deployment('blog'),
    'b.yaml': `# Rendered\n${deployment('wiki')}${deployment('shop')}`,
  };
  const { design, shown } = await opened({ 'design.yaml': DESIGN }, manifests);
  const errors = check(design).findings.filter(({ severity }) => severity === 'error');
  expect(Object.fromEntries(errors.map((finding) => [finding.at[0], shown(finding)]))).toMatchObject({
    'eu-west-1a': { file: 'design.yaml', text: expect.stringContaining('zones: [eu-west-1a') },
    own: { file: 'design.yaml', text: expect.stringContaining('name: own') },
    'blog/api': { file: 'a.yaml', line: 10 },
    'wiki/api': { file: 'b.yaml', line: 11 },
    'shop/api': { file: 'b.yaml', line: 26 },
  });
});
