import { anyDesign } from '@testing/arbitraries';
import { cluster, design, stacked, workers, ZONES } from '@testing/designs';
import { renderMarkdown, textOf } from '@testing/markdown';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check } from '../../rules/check';
import { starterOn } from '../starters';
import { sheetFiles, sheetMarkdown } from './markdown';
import { sheetOf } from './sheet';

const PAGE = 'https://example.com/quorate/';
const sheetFor = (designs, traffic) =>
  sheetOf(
    designs.map((drawn, index) => ({ title: drawn.name ?? `design ${index}`, design: drawn })),
    PAGE,
    traffic,
  );
const cellsOf = (sheet, label) => sheet.sections.flatMap(({ rows }) => rows).find((row) => row.label === label)?.cells;
const textsOf = (sheet, label) => cellsOf(sheet, label)?.map(({ text }) => text);

const [zones, regions] = ['Three zones, stacked', 'Three regions'].map((label) => starterOn(label, 'aws'));

describe('three zones beside three regions', () => {
  it('says what each survives, and marks what differs from the first', () => {
    const sheet = sheetFor([zones, regions]);
    expect(cellsOf(sheet, 'Any one zone')).toMatchObject([
      { text: 'Yes', note: 'But not during maintenance' },
      { text: 'Yes', differs: false },
    ]);
    expect(cellsOf(sheet, 'Any one region')).toMatchObject([
      { text: 'No', tone: 'neutral' },
      { text: 'Yes', differs: true },
    ]);
    expect(textsOf(sheet, 'Cores left after the worst loss')).toEqual(['16 of 24 (66%)', '16 of 24 (66%)']);
    expect(cellsOf(sheet, 'Commit time').map(({ note }) => note)).toEqual([
      expect.stringMatching(/^typical/),
      expect.stringMatching(/^measured/),
    ]);
  });

  it('adds up the parts', () => {
    const sheet = sheetFor([zones, regions], 9000);
    // A: 3 × $78.11 + 6 × $156.22. 750 GiB × $0.088. 730 × $0.0252. 3 × $32.85. 6,000 GB × $0.02.
    const parts = ['Machines', 'Disks', 'Load balancers', 'NAT gateways', 'Traffic', 'Total'];
    const costs = Object.fromEntries(
      sheet.sections.at(-1).rows.map(({ label, cells }) => [label, cells.map(({ text }) => text)]),
    );
    expect(parts.map((part) => costs[part][0])).toEqual([
      '$1,171.65',
      '$66.00',
      '$18.40',
      '$98.55',
      '$120.00',
      '$1,474.60',
    ]);
    expect(textsOf(sheetFor([zones, { ...zones, pools: [workers([1, 1, 1])] }]), 'Against A, before traffic')).toEqual([
      '',
      '$495.06 less',
    ]);
    // B: 250 GiB at each of $0.0928, $0.0928 and $0.0952. Balancers of $19.32, $19.32 and $19.71.
    expect(parts.slice(1, 5).map((part) => costs[part][1])).toEqual(['$70.20', '$58.35', '$98.55', '$120.00']);
    expect(cellsOf(sheet, 'Traffic').map(({ note }) => note)).toEqual([
      'Between zones (67%): 6,000 GB × $0.02',
      'Between regions (67%): 6,000 GB × $0.02',
    ]);
  });

  it('says that traffic is not counted wherever costs stand side by side, until one figure is given for all', () => {
    const without = sheetFor([zones, regions]);
    expect(cellsOf(without, 'Traffic')).toMatchObject(
      Array(2).fill({ text: 'Not counted', note: 'Would be $13.33 for each 1,000 GB' }),
    );
    expect(
      without.sections
        .at(-1)
        .rows.slice(-2)
        .map(({ label }) => label),
    ).toEqual(['Total, before traffic', 'Against A, before traffic']);
    expect(sheetMarkdown(without)).toContain('--traffic');

    const own = [zones, { ...regions, trafficGB: 900 }];
    expect(textsOf(sheetFor(own), 'Traffic')).toEqual(['$12.00', '$12.00']);
    expect(textsOf(sheetFor(own, 9000), 'Traffic')).toEqual(['$120.00', '$120.00']);
    expect(sheetMarkdown(sheetFor(own))).not.toMatch(/not counted|before traffic/i);
  });
});

it("gives the verdict's answer under a maintenance goal, and the other case beside it", () => {
  const sheet = sheetFor([cluster([1, 1, 1], { maintenance: true }), cluster([2, 2, 1])]);
  expect(cellsOf(sheet, 'Any one node')).toMatchObject([
    { text: 'No', tone: 'error', note: 'Only outside maintenance' },
    { text: 'Yes', note: 'Even during maintenance' },
  ]);
});

it('tells a host from a node', () => {
  const onHosts = (hosts) =>
    design({
      survive: 'node',
      nodes: stacked([3]).map((node, index) => ({ ...node, host: hosts[index] })),
      pools: [workers([2])],
    });
  const sheet = sheetFor([onHosts(['h1', 'h1', 'h2']), onHosts(['h1', 'h2', 'h3']), zones]);
  expect(textsOf(sheet, 'Any one node')).toEqual(['Yes', 'Yes', 'Yes']);
  expect(textsOf(sheet, 'Any one host')).toEqual(['No', 'Yes', 'No hosts drawn']);
});

it('takes in workloads, and says which option has none', () => {
  const workloads = [{ name: 'api', replicas: 6, cpu: 3, minAvailable: 6 }];
  const sheet = sheetFor([cluster([1, 1, 1]), cluster([1, 1, 1], { workloads })]);
  expect(textsOf(sheet, 'Any one zone')).toEqual(['Yes', 'No']);
  expect(textsOf(sheet, 'Workloads')).toEqual(['None given', '1 workload']);
});

it('shows nothing unknown as a pass or as free', () => {
  const unplaced = design({
    nodes: [1, 2, 3].map((number) => ({ name: `cp-${number}`, roles: ['controller', 'etcd'] })),
    pools: [{ ...workers([1, 1, 1]), machine: 'p99.large' }],
  });
  const sheet = sheetFor([unplaced, cluster([1, 1, 1], { provider: 'custom' })], 100);
  expect(cellsOf(sheet, 'Any one zone')[0]).toMatchObject({ text: 'Unknown', tone: 'warning' });
  expect(textsOf(sheet, 'Commit time')[0]).toBe('Unknown');
  expect(textsOf(sheet, 'Cores left after the worst loss')).toEqual(['Unknown', 'Unknown']);
  expect(cellsOf(sheet, 'Total')).toMatchObject([
    { text: expect.stringMatching(/^At least/), note: '3 machines unpriced' },
    { text: 'No prices' },
  ]);
});

it('agrees with check on any design', () => {
  const WORDS = new Map([
    [true, 'Yes'],
    [false, 'No'],
    [null, 'Unknown'],
  ]);
  fc.assert(
    fc.property(anyDesign({ unknowns: true, managed: true }), (drawn) => {
      const sheet = sheetFor([drawn, drawn], 1000);
      const { survives } = check(drawn);
      const [node, host, zone, region] = ['node', 'host', 'zone', 'region'].map(
        (lost) => textsOf(sheet, `Any one ${lost}`)?.[0],
      );
      expect([host ?? node, zone, region]).toEqual(
        [survives.node, survives.zone, survives.region].map((answer) => WORDS.get(answer)),
      );
      expect(sheetMarkdown(sheet)).not.toMatch(/undefined|NaN|Infinity|∞/);
    }),
    { numRuns: 40 },
  );
});

describe('Markdown', () => {
  const HOSTILE = '<img src=x> | *a* [b](c) `d` "e"]';
  const risky = cluster([2, 1], {
    accepted: [{ rule: 'quorum-zone-loss', at: [ZONES[0]], reason: `${HOSTILE}\nuntil May` }],
  });
  const odd = design({
    provider: 'custom',
    regions: [{ id: 'a"]<b>', zones: ['`x`;'] }],
    pools: [workers([1], ['`x`;'])],
  });
  const sheet = sheetOf(
    [
      { title: HOSTILE, design: risky },
      { title: 'odd', design: odd },
    ],
    PAGE,
  );

  it('lists each accepted risk with its reason, as text', () => {
    const html = renderMarkdown(sheetMarkdown(sheet));
    const row = html.split('<tr>').find((each) => each.includes('<td>Accepted</td>'));
    expect(textOf(row)).toContain(
      `${check(risky).findings.find(({ accepted }) => accepted).title}: ${HOSTILE}until May`,
    );
    expect(row.match(/<td>/g)).toHaveLength(3);
    expect(textOf(html)).toContain(`A: ${HOSTILE}`);
    expect(html).not.toContain('<img');
  });

  it('has a diagram of each where it stands alone, in which no name is syntax', () => {
    const diagrams = [...sheetMarkdown(sheet).matchAll(/```mermaid\n([^`]*)```/g)].map(([, source]) => source);
    expect(diagrams[0]).toContain('r0z0["eu-west-1a<br>2 × controller #43; etcd<br>2 workers"]');
    expect(diagrams[1]).toContain('subgraph r0["a#34;#93;#60;b#62;"]');
  });

  it('shows the pictures that are written beside it', () => {
    const { 'decision.md': markdown, ...pictures } = sheetFiles(sheet);
    expect([...renderMarkdown(markdown).matchAll(/(?:src|href)="([^"]+\.svg)"/g)].map(([, file]) => file)).toEqual(
      Object.keys(pictures),
    );
    expect(pictures['option-a.svg']).toContain('>cp-1<');
    expect(Object.values(pictures).join()).not.toMatch(/<img|<b>/);
    const outlined = [...pictures['option-a-outline.svg'].matchAll(/>([^<>]+)<\/text>/g)].map(([, text]) => text);
    expect(outlined.slice(0, 5)).toEqual(['eu-west-1', 'eu-west-1a', '2', '2', '2']);
  });
});

it('takes what comes with an unplaced or undrawn machine for unknown, and never for none', () => {
  const unplaced = { ...regions, nodes: stacked([1], []), pools: [] };
  const undrawn = { ...zones, undrawn: [{ part: 'workers', reason: 'Karpenter' }] };
  const sheet = sheetFor([zones, unplaced, undrawn]);
  for (const label of ['Disks', 'Load balancers', 'NAT gateways']) {
    const [known, ...others] = textsOf(sheet, label);
    expect(others).toEqual(['Unpriced', `At least ${known}`]);
  }
  expect(cellsOf(sheet, 'Cores left after the worst loss')[2]).toMatchObject({
    text: 'Unknown',
    note: 'Not every worker is drawn',
  });
});
