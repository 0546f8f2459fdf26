import { anyAwkwardDesign } from '@testing/arbitraries';
import { cluster, design, workers, ZONES } from '@testing/designs';
import { renderMarkdown, textOf } from '@testing/markdown';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { check } from '../../rules/check';
import { reviewMarkdown } from './review';

const ADDRESS = 'https://example.com/quorate/#q1.a_b-c.1';
const review = (drawn) => reviewMarkdown(drawn, ADDRESS);

it('gives the goal, the verdict, the losses, the findings, the cost and the link', () => {
  const drawn = cluster([2, 1], { name: 'shop' });
  const markdown = review(drawn);
  expect(markdown).toMatch(/^# shop\n\n\*\*Does not survive the loss of eu-west-1a\*\*\n/);
  expect(markdown).toContain('- Goal: survive the loss of a zone\n- Verdict: `fails`');
  expect(markdown).toContain('| `eu-west-1a` | 2 | 2 |');
  expect(markdown).toContain('| eu-west-1a | **no** | **1 of 3** | **down** | 4 of 6 | 16 of 24 |  |');
  expect(markdown).toContain('| eu-west-1b | yes | 2 of 3 | up | 4 of 6 | 16 of 24 | 0.25 ms |');
  expect(markdown).toContain(`1. **${check(drawn).findings[0].title}** (error, \`quorum-zone-loss\`)`);
  expect(markdown).toMatch(/\| Zones of eu-west-1 \| 1.01 ms \| typical: .*2019-06-16 \|/);
  expect(textOf(renderMarkdown(markdown))).toMatch(
    /about \$[\d,]+ a month.*Traffic between zones and regions is not counted.*Left out: .*Not checked: pods/s,
  );
  expect(renderMarkdown(markdown)).toContain(`<a href="${ADDRESS}">`);
});

it('gives each accepted risk with its reason, and says which cover nothing', () => {
  const accepted = [
    { rule: 'quorum-zone-loss', at: ['eu-west-1a'], reason: 'Until March.\nSee | the plan' },
    { rule: 'workers-all-spot', at: [], reason: 'Jobs are retried' },
  ];
  const markdown = review(cluster([2, 1], { accepted }));
  expect(markdown).toContain('- Verdict: `accepted`');
  expect(markdown).toMatch(/\| `eu-west-1a` \| Until March.<br>See \\\| the plan \| Finding \d \|/);
  expect(markdown).toContain('| `workers-all-spot` | The cluster | Jobs are retried | No finding now |');
});

it('drops no machine whose zone or price is unknown', () => {
  const batch = { name: 'batch', machine: 'p99.48xlarge', count: 5 };
  const markdown = review(cluster([1, 1, 1], { pools: [workers([1], ZONES), batch] }));
  expect(markdown).toContain('| Zone unknown | 0 | 5 |');
  expect(markdown).toContain('| batch | `p99.48xlarge` | `eu-west-1` | 5 |  | **unpriced**: p99.48xlarge is not in');
  expect(markdown).toContain('| general | `m6i.xlarge` (assumed) |');
});

it("gives a spread pool's share of each zone, and one total of workers", () => {
  const nodes = [{ name: 'cp-1', roles: ['controller', 'etcd', 'worker'], zone: ZONES[2] }];
  const markdown = review(design({ nodes, pools: [{ name: 'web', count: 5, over: ZONES.slice(0, 2) }] }));
  expect(markdown).toContain('| `eu-west-1a` | 0 | 2–3 |\n| `eu-west-1b` | 0 | 2–3 |\n| `eu-west-1c` | 1 | 1 |');
  expect(markdown).toContain('| **All** | 1 | 6 |');
  expect(markdown).toContain('| eu-west-1a | yes | 1 of 1 | up | 3 of 6 |');
});

it('passes no verdict on a page without machines', () => {
  expect(review(design())).toContain('No machines yet');
  expect(review(design())).not.toContain('Verdict');
});

it("keeps users' text as text, for any design", () => {
  const ours = /^(?:h1|h2|p|ul|ol|li|strong|code|br|hr|a|table|thead|tbody|tr|th|td)$/;
  fc.assert(
    fc.property(anyAwkwardDesign({ unknowns: true, managed: true }), (drawn) => {
      const html = renderMarkdown(review(drawn));
      expect(html.match(/(?<=<)\w+/g).filter((tag) => !ours.test(tag))).toEqual([]);
      expect(html.match(/<(?:a|h1)\b/g)).toEqual(['<h1', '<a']);
      expect(textOf(html.split('\n')[0])).toBe(drawn.name.trim());
      const findings = drawn.nodes.length > 0 ? check(drawn).findings : [];
      for (const { detail } of findings) expect(textOf(html)).toContain(detail.trim());
    }),
    { numRuns: 50 },
  );
});
