import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../model/apply-edit';
import { validateDesign } from '../../model/validate';
import { readPasted, rttsOf } from './paste';
import { pairToMeasure, pingCommand } from './to-measure';

const node = (name, zone, liveAddress) => ({ name, roles: ['controller', 'etcd'], zone, liveAddress });
const sites = validateDesign({
  quorate: 2,
  provider: 'custom',
  regions: [
    { id: 'north', zones: ['dc-1', 'dc-2'] },
    { id: 'south', zones: ['dc-3'] },
  ],
  nodes: [
    node('cp-1', 'dc-1', '10.1.0.1'),
    node('cp-2.example.net', 'dc-2', '10.2.0.1'),
    node('cp-3', 'dc-3', '10.3.0.1'),
  ],
}).value;

const entered = (text, asked?, design = sites) =>
  Object.fromEntries(
    rttsOf(design, readPasted(design, text, asked).value.readings).map(({ between, ms }) => [
      between.toSorted().join(' '),
      ms,
    ]),
  );
const problemOf = (text) => readPasted(sites, text).problems[0];

describe('a table', () => {
  const FULL = ',dc-1,dc-2,dc-3\ndc-1,0,1.5,12\ndc-2,1.5,0,14.25\ndc-3,12,14.25,0\n';
  const TABS = FULL.replaceAll(',', '\t');

  test.each([
    ['commas', FULL],
    ['tabs', TABS],
    ['its empty corner trimmed', TABS.trim()],
    ['semicolons and decimal commas', FULL.replaceAll(',', ';').replaceAll('.', ',')],
    ['quoted decimal commas', FULL.replace(/(\d+)\.(\d+)/g, '"$1,$2"')],
    ['a byte-order mark and CRLF', `\uFEFF${FULL.replaceAll('\n', '\r\n')}`],
    ['spaces', FULL.replaceAll(',', '   ').replace('12', '12 ms')],
    ['Markdown', '| | dc-1 | dc-2 |\n|---|--:|--:|\n| dc-2 | 1.5 | - |\n| dc-3 | 12 | 14.25 |'],
    [
      'a title, a margin and a footer',
      `Round trips of dc-1, May\n\n${TABS.replace(/^(?=.)/gm, '\t')}\n\tMeasured at noon`,
    ],
    ['regions over their zones', `,north,north,south\n${FULL}`],
    ['an upper triangle', 'ms,dc-2,dc-3\ndc-1,1.5,12\ndc-2,,14.25'],
    ['a lower triangle', ',dc-1,dc-2,dc-3\ndc-1\ndc-2,1.5\ndc-3,12,14.25'],
    ['a triangle filled with zeros', ',dc-1,dc-2,dc-3\ndc-1,0,1.5,12\ndc-2,0,0,14.25\ndc-3,0,0,0'],
    ['two directions, of which the larger counts', ',dc-1,dc-2,dc-3\ndc-1,-,1.1,12\ndc-2,1.5,n/a,14\ndc-3,11,14.25,x'],
    ['units in cells', ',dc-2,dc-3\ndc-1,1500 µs,12ms\ndc-2,,0.01425 s'],
    ['a unit in the corner', 'RTT (us),dc-2,dc-3\ndc-1,1500,12000\ndc-2,,14250'],
    ['a title that names no unit', 'Latency in US\nOne probe every 5 s\nSite(s),dc-2,dc-3\ndc-1,1.5,12\ndc-2,,14.25'],
    ...['Latency in Seconds', 'RTT (Seconds)', 'RTT sec', 'rtt_seconds_p50', 'p50 seconds'].map((unit) => [
      `the unit as ${unit}`,
      `from,to,${unit}\ndc-1,dc-2,0.0015\ndc-1,dc-3,0.012\ndc-2,dc-3,0.01425`,
    ]),
    ...['latency us', 'rttMicros', 'RTT in µs, mean'].map((unit) => [
      `the unit as ${unit}`,
      `${unit};dc-2;dc-3\ndc-1;1500;12000\ndc-2;;14250`,
    ]),
    ['nanoseconds', 'rtt_ns,dc-2,dc-3\ndc-1,1500000,12000000\ndc-2,,14250000'],
    ['a title that tells how often', 'Second run of one probe every 10 seconds\n,dc-2,dc-3\ndc-1,1.5,12\ndc-2,,14.25'],
    [
      'rules from a terminal',
      '+--+--+--+\n| | dc-2 | dc-3 |\n+--+--+--+\n| dc-1 | 1.5 | 12 |\n| dc-2 | | 14.25 |\n+--+--+--+',
    ],
    ['spaces between thousands', 'µs;dc-2;dc-3\ndc-1;1 500;12.000,0\ndc-2;;14 250'],
    ['remarks beside each pair', 'dc-1,dc-2,1.5,fibre\ndc-1,dc-3,12\ndc-3,dc-2,14.25,leased'],
    ['units in the headings', ',dc-2 (µs),dc-3 [ms]\ndc-1,1500,12\ndc-2,,14.25'],
    ['other spellings', ',DC 2,Dc_3\nDC-1,1.500,12.000\ndc 2,,14.250'],
    ['machines', ',cp-1,cp-2,10.3.0.1\ncp-1,0.02,1.5,12\ncp-2,,0.03,14.25'],
    ['a row for each pair', 'from,to,rtt_ms\ndc-1,dc-2,1.5\ndc-1,dc-3,12\ndc-3,dc-2,14.25'],
  ])('with %s', (_, text) => {
    expect(entered(text)).toEqual({ 'dc-1 dc-2': 1.5, 'dc-1 dc-3': 12, 'dc-2 dc-3': 14.25 });
  });

  test('has the figure within a place on its diagonal, and takes a zone beside a region for its region', () => {
    expect(entered(',north,south\nnorth,1.2,13')).toEqual({ 'north north': 1.2, 'north south': 13 });
    expect(entered(',dc-1,south\ndc-1,0.2,13')).toEqual({ 'dc-1 dc-1': 0.2, 'north south': 13 });
  });

  test('may hold other places, which are named', () => {
    const text = ',dc-2,dc-9\ndc-1,1.5,timeout';
    expect(entered(text)).toEqual({ 'dc-1 dc-2': 1.5 });
    expect(readPasted(sites, text).value.notes).toEqual([expect.stringContaining('"dc-9"')]);
  });

  test.each([
    [',paris,rome\nparis,,20', 'undeclared', /"paris" and "rome".*north, south, dc-1/],
    [',dc-2\ndc-1,"1,234"', 'contradiction', /line 2 could be 1.234 or 1234/],
    [';dc-2;dc-3\ndc-1;1.234;1,5', 'contradiction', /"1.234"/],
    ['µs,dc-2\ndc-1,1.234', 'contradiction', /"1.234"/],
    [',dc-2,dc-3\ndc-1,1,5,12,5', 'syntax', /Line 2 .*decimals with a point/],
    [',dc-2,dc-3\ndc-1,1.5,12\ndc-2,,01.05.2026', 'invalid', /"01.05.2026" on line 3/],
    [',dc-2,dc-3\ndc-1,-1.5,12', 'invalid', /"-1.5"/],
    ['  dc-1 dc-2 dc-3\ndc-1      1.5  12', 'syntax', /Spaces do not show/],
    ['dc-1,dc-2\n0,1.5\n1.5,0', 'syntax', /Line 2 does not start with/],
    ['dc-1,0,1.5\ndc-2,1.5,0', 'missing', /headings/],
    ['from,to,min,max\ndc-1,dc-2,1,3', 'syntax', /Line 2 has more/],
    ['from,to,ms\ndc-1,dc-2,#REF!\ndc-1,dc-3,12', 'invalid', /"#REF!" on line 2/],
    ['x\n'.repeat(10_001), 'past-limit', /10,000 lines/],
    ['from,to,one_way_ms\ndc-1,dc-2,0.7', 'invalid', /one way/],
    ['One-way latency,dc-2\ndc-1,0.7', 'invalid', /one way/],
    [',dc-2\ndc-1,0', 'empty', /above 0/],
    ['good morning', 'syntax', /neither/],
    ['x'.repeat(2 ** 20 + 1), 'past-limit', /1 MB/],
  ])('is refused: %#', (text, code, message) => {
    expect(problemOf(text)).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test('reads 1,234 by the other cells', () => {
    expect(entered(';dc-2;dc-3\ndc-1;1,234;12,5')).toEqual({ 'dc-1 dc-2': 1.23, 'dc-1 dc-3': 12.5 });
  });
});

describe('ping', () => {
  const run = (from, to, ms) =>
    `${from ? `ops@${from}:~` : ''}$ ping ${to}\nPING ${to} (${to}) 56(84) bytes of data.\n64 bytes from ${to}: icmp_seq=1 ttl=64 time=${ms} ms\n`;

  test.each([
    ['by prompt and address', run('cp-2', '10.1.0.1', 1.5), undefined, { 'dc-1 dc-2': 1.5 }],
    ['for the regions, where they differ', run('cp-1.example.net', 'cp-3', 12), undefined, { 'north south': 12 }],
    ['for the zones, where those were asked for', run('cp-3', 'cp-1', 12), ['dc-1', 'dc-3'], { 'dc-1 dc-3': 12 }],
    ['by what was asked for', run('box', '192.0.2.7', 12), ['north', 'south'], { 'north south': 12 }],
    [
      'by its machines, against what was asked for',
      run('cp-1', '10.2.0.1', 1.5),
      ['north', 'south'],
      { 'dc-1 dc-2': 1.5 },
    ],
    ['nowhere, if its target is in a third place', run('', '10.3.0.1', 12), ['dc-1', 'dc-2'], {}],
    [
      'nowhere, among pings to several strangers',
      run('', '192.0.2.7', 1) + run('', '192.0.2.8', 9),
      ['north', 'south'],
      {},
    ],
    [
      'not for a stranger beside the machine that was asked for',
      run('cp-1', 'cp-3', 12) + run('cp-1', '192.0.2.7', 90),
      ['north', 'south'],
      { 'north south': 12 },
    ],
    [
      'with the larger of two runs',
      run('cp-1', 'cp-3', 12) + run('cp-3', 'cp-2', 14),
      undefined,
      { 'north south': 14 },
    ],
  ])('is placed %s', (_, text, asked, figures) => {
    expect(entered(text, asked)).toEqual(figures);
  });

  test('replaces the figure of two zones, which would come before that of their regions', () => {
    const design = applyEdits(sites, [{ type: 'set-rtt', between: ['dc-3', 'dc-1'], ms: 80 }]);
    expect(entered(run('cp-1', 'cp-3', 12), undefined, design)).toEqual({ 'dc-1 dc-3': 12 });
  });

  test.each([
    ['PING 10.3.0.1 (10.3.0.1) 56(84) bytes of data.\n^C', /10.3.0.1 shows no reply/],
    [run('cp-1', '127.0.0.1', 0.02), /never left/],
    [run('cp-1', '10.1.0.1', 0.02), /never left/],
    ['ping: ADDRESS: Name or service not known', /It said: ping: ADDRESS/],
  ])('gives no figure: %#', (text, message) => {
    expect(problemOf(text)).toMatchObject({ code: 'empty', message: expect.stringMatching(message) });
  });
});

test('what is unknown is measured first, then what is assumed', () => {
  expect(pairToMeasure(sites)).toEqual(['north', 'south']);
  expect(pairToMeasure(applyEdits(sites, [{ type: 'set-rtt', between: ['north', 'south'], ms: 12 }]))).toEqual([
    'dc-1',
    'dc-2',
  ]);
});

test.each([
  [['north', 'south'], { from: 'cp-1', to: 'cp-3', command: 'ping -c 20 10.3.0.1' }],
  [['north', 'north'], { from: 'cp-1', command: 'ping -c 20 10.2.0.1' }],
  [['dc-1', 'dc-1'], { from: 'cp-1', to: undefined, command: 'ping -c 20 ADDRESS' }],
])('the command for %s', (ends, command) => {
  expect(pingCommand(sites, ends)).toMatchObject(command);
});

describe("other programs' pings", () => {
  test('Ansible names the machine that each ran on', () => {
    const run = (from, ms) => `${from} | CHANGED | rc=0 >>\n64 bytes from 10.2.0.1: icmp_seq=1 ttl=63 time=${ms} ms`;
    const text = [run('cp-1', 1.5), run('cp-2.example.net', 0.03), run('cp-3', 14)].join('\n');
    expect(entered(text, ['dc-1', 'dc-2'])).toEqual({ 'dc-1 dc-2': 1.5, 'north south': 14 });
  });

  test("PsPing's average has decimals", () => {
    const text = 'Sent = 4, Received = 4, Lost = 0 (0% loss),\nMinimum = 8.10ms, Maximum = 19.41ms, Average = 12.22ms';
    expect(entered(text, ['dc-1', 'dc-2'])).toEqual({ 'dc-1 dc-2': 12.22 });
  });

  test("a router's least time is not taken for a reply", () => {
    expect(readPasted(sites, 'sent=2 received=2 min-rtt=7ms avg-rtt=12ms max-rtt=18ms').ok).toBe(false);
  });
});
