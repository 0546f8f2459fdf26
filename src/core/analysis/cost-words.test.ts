import { anyDesign } from '@testing/arbitraries';
import { cluster, design, workers, ZONES } from '@testing/designs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import prices from '../providers/aws/prices.json';
import { sum } from '../model/queries';
import { monthlyCost } from './cost';
import { breakdownOf, costNotes, describeCost, describeCostChange } from './cost-words';

/** An unpriced worker's disk has a price all the same. */
const total = ([priced, unpriced = 0]) =>
  Math.round(priced * prices.hourly['m6i.xlarge']['eu-west-1'] * 730 + (priced + unpriced) * 8.8);
const dollars = (counts, less = [0]) => `$${(total(counts) - total(less)).toLocaleString('en-US')}`;

const costOf = (priced, unpriced = 0) =>
  monthlyCost(
    design({
      regions: [{ id: 'eu-west-1', nat: 'none', zones: ZONES }],
      pools: [
        { ...workers([priced]), machine: 'm6i.xlarge' },
        { ...workers([unpriced], ZONES, 'gpu'), machine: 'p5.48xlarge' },
      ],
    }),
  );
const custom = monthlyCost(cluster([1], { provider: 'custom' }));

it('gives a total as a floor while anything is unpriced', () => {
  expect(describeCost(costOf(20))).toBe(`about ${dollars([20])} a month`);
  expect(describeCost(costOf(2, 4))).toBe(`at least ${dollars([2, 4])} a month, with 4 machines unpriced`);
  expect(describeCost(costOf(0, 1))).toBe('at least $9 a month, with 1 machine unpriced');
  expect(
    describeCost(
      monthlyCost(
        design({ provider: 'hetzner', regions: [{ id: 'ash', zones: ['ash'] }], pools: [workers([1], ['ash'])] }),
      ),
    ),
  ).toBe('1 machine unpriced');
  expect(describeCost(custom)).toBe('no prices for custom sites');
});

it.each([
  [[2, 0], [3, 0], `adds about ${dollars([3], [2])} a month`],
  [[3, 0], [1, 0], `saves about ${dollars([3], [1])} a month`],
  [[3, 0], [3, 0], 'costs the same'],
  [[2, 4], [3, 4], `adds about ${dollars([3, 4], [2, 4])} a month`],
  [[2, 4], [3, 5], `adds at least ${dollars([3, 5], [2, 4])} a month, with 1 machine unpriced`],
  [[3, 2], [2, 0], `saves at least ${dollars([3, 2], [2])} a month, with 2 machines unpriced`],
  [[3, 0], [2, 1], 'changes the cost by an unknown amount, with 1 machine unpriced'],
  [[2, 1], [3, 0], 'changes the cost by an unknown amount, with 1 machine unpriced'],
  [[2, 0], [2, 3], `adds at least ${dollars([2, 3], [2])} a month, with 3 machines unpriced`],
])('from %j priced and unpriced workers to %j %s', (before, after, words) => {
  expect(describeCostChange(costOf(...before), costOf(...after))).toBe(words);
});

it('subtracts nothing across currencies, or without prices', () => {
  expect(describeCostChange(costOf(1), monthlyCost(design({ provider: 'hetzner' })))).toBe('is priced in EUR, not USD');
  expect(describeCostChange(custom, costOf(1))).toBeUndefined();
});

it('says what the estimate rests on and leaves out', () => {
  const notes = (fields) => costNotes(monthlyCost(design(fields))).join(' ');
  const plain = notes({ pools: [workers([1])] });
  expect(plain).toMatch(
    new RegExp(
      `USD as of ${prices.asOf}.*us-east-1's price.*Traffic between zones and regions is not counted.*volumes.*discounts`,
    ),
  );
  expect(plain).not.toContain('Spot');
  expect(notes({ pools: [{ ...workers([1]), spot: true }] })).toContain('Spot workers are priced as on demand');
});

it('says that a type which nobody chose is assumed', () => {
  const cost = monthlyCost(design({ pools: [workers([1]), { ...workers([1], ZONES, 'db'), machine: 'm6i.xlarge' }] }));
  expect(describeCost(cost)).toMatch(/^about \$\d+ a month on assumed types$/);
  expect(breakdownOf(cost).groups[0].rows.map((row) => row.isTypeAssumed)).toEqual([true, false]);
});

it('shows rows, subtotals and a total that add up to the cent', () => {
  const cents = (shown) => Number(shown.replace(/\D/g, ''));
  fc.assert(
    fc.property(anyDesign({ unknowns: true, managed: true }), (drawn) => {
      const breakdown = breakdownOf(monthlyCost(drawn));
      for (const { rows, subtotal } of breakdown.groups) {
        const priced = rows.filter(({ price }) => price.each);
        for (const { count, price } of priced) expect(cents(price.monthly)).toBe(count * cents(price.each));
        expect(cents(subtotal)).toBe(sum(priced.map(({ price }) => cents(price.monthly))));
      }
      expect(cents(breakdown.total)).toBe(sum(breakdown.groups.map(({ subtotal }) => cents(subtotal))));
    }),
  );
});
