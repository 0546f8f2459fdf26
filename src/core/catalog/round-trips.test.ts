import { describe, expect, it } from 'vitest';
import { PROVIDER_IDS, PROVIDERS } from '../providers';
import { catalogRegion, catalogRegions, distanceKm } from './regions';
import { catalogRtt, describeOrigin } from './round-trips';

/** There and back, at two thirds of the speed of light. */
const FIBRE_KM_PER_MS = 100;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

describe.each(PROVIDER_IDS.filter((id) => PROVIDERS[id].betweenRegions))('%s', (provider) => {
  const rows = PROVIDERS[provider].betweenRegions.measured;
  const regions = catalogRegions(provider);
  const pairs = regions.flatMap((a, index) =>
    regions
      .slice(0, index)
      .map((b) => ({ a: a.id, b: b.id, km: distanceKm(a, b), ...catalogRtt(provider, a.id, b.id) })),
  );
  const withBasis = (basis) => pairs.filter((pair) => pair.basis === basis);

  it('is a triangle of known regions', () => {
    expect(Object.values(rows).map((row) => row.length)).toEqual(Object.keys(rows).map((_, index) => index));
    expect(Object.keys(rows).filter((id) => !catalogRegion(provider, id))).toEqual([]);
    expect(withBasis('measured')).toHaveLength(Object.values(rows).flat().filter(Boolean).length);
  });

  it('has a dated figure for every pair, the same both ways', () => {
    for (const { a, b, ms, basis, source, date } of pairs) {
      expect(date).toMatch(/^\d{4}-\d\d-\d\d$/);
      expect(catalogRtt(provider, b, a)).toEqual({ ms, basis, source, date });
    }
  });

  it('never beats light in fibre', () => {
    expect(pairs.filter(({ ms, km }) => !(ms > km / FIBRE_KM_PER_MS))).toEqual([]);
  });

  it('estimates along a line that fits the measurements', () => {
    const estimated = withBasis('estimated').toSorted((x, y) => x.km - y.km);
    const [near, far] = [estimated[0], estimated.at(-1)];
    const line = (km) => near.ms + ((km - near.km) * (far.ms - near.ms)) / (far.km - near.km);
    expect(median(withBasis('measured').map(({ ms, km }) => Math.abs(line(km) - ms) / ms))).toBeLessThan(0.2);
  });
});

it('says where a figure is from', () => {
  const origin = (...pair) => describeOrigin(catalogRtt(...pair));
  expect(origin('aws', 'eu-west-1', 'eu-central-1')).toBe('measured: cloudping.co, 2025-07-17');
  expect(origin('aws', 'ap-southeast-6', 'ap-southeast-2')).toMatch(/^estimated: distance/);
  expect(origin('azure', 'qatarcentral', 'uaenorth')).toMatch(/2025-06-29$/);
});

it('has nothing for a place that it does not know', () => {
  expect(catalogRtt('aws', 'eu-west-1', 'constructor')).toBeUndefined();
  expect(catalogRtt('custom', 'eu-west-1', 'eu-central-1')).toBeUndefined();
});

it('calls no figure measured that stands for every region of a provider', () => {
  expect(PROVIDER_IDS.filter((id) => PROVIDERS[id].betweenZones.basis === 'measured')).toEqual([]);
});
