import { describe, expect, it } from 'vitest';
import { PROVIDER_IDS, PROVIDERS } from '../providers';
import { tableOf } from './lists';
import { isUsualMachine, machineType, usualMachineTypes } from './machines';
import { balancerPrice, diskPrice, machinePrice, priceList } from './prices';
import { catalogRegion } from './regions';

describe.each(PROVIDER_IDS.filter(priceList))('%s', (provider) => {
  const { hourly, currency, asOf } = priceList(provider);

  it('lists the known machine types, with a currency and a date', () => {
    expect(Object.keys(hourly).toSorted()).toEqual(
      usualMachineTypes(provider)
        .map(({ id }) => id)
        .toSorted(),
    );
    expect(`${currency} ${asOf}`).toMatch(/^[A-Z]{3} \d{4}-\d\d-\d\d$/);
  });

  it('has only prices above zero, in known regions', () => {
    const all = Object.values(hourly).flatMap((byRegion) => Object.entries(byRegion));
    expect(all.filter(([region, price]) => !catalogRegion(provider, region) || !(price > 0))).toEqual([]);
  });

  it('prices other types above zero, if they and the region are known', () => {
    const { types, row } = tableOf({ provider, name: 'more-prices' });
    expect(types.filter((id) => !machineType(provider, id) || isUsualMachine(provider, id))).toEqual([]);
    const cells = types.flatMap((id) => [...row(id)].filter(([, price]) => price !== ''));
    expect(cells.filter(([region, price]) => !catalogRegion(provider, region) || !(Number(price) > 0))).toEqual([]);
  });

  it('prices disks, balancers and traffic only in known regions, and disks and balancers in all of them', () => {
    const { disks = {}, balancer, traffic } = priceList(provider);
    const ids = PROVIDERS[provider].regions.map(({ id }) => id);
    const named = traffic.betweenRegions.flatMap(({ from, to = [] }) => [...from, ...to]);
    expect(named.filter((id) => !ids.includes(id))).toEqual([]);
    const prices = ids.flatMap((id) => [
      ...Object.keys(disks).map((type) => diskPrice(provider, type, 100, id)),
      ...(balancer ? [balancerPrice(provider, id)] : []),
    ]);
    expect(prices.filter((price) => !(price > 5 && price < 30))).toEqual([]);
  });

  it('charges about double for the default worker, which is double the default node', () => {
    const { node, worker } = PROVIDERS[provider].defaultMachines;
    expect(Object.keys(hourly[node]).length).toBeGreaterThan(0);
    for (const region of Object.keys(hourly[node])) {
      expect(machinePrice(provider, worker, region) / machinePrice(provider, node, region)).toBeCloseTo(2, 1);
    }
  });
});

it('finds the price lists', () => {
  expect(PROVIDER_IDS.filter(priceList)).toEqual(expect.arrayContaining(['aws', 'gcp', 'azure', 'hetzner']));
});

it('prices a type of the long list', () => {
  expect(machinePrice('aws', 'm6i.16xlarge', 'us-east-1')).toBeCloseTo(3.072 * 730);
  expect(machinePrice('aws', 'a1.large', 'af-south-1')).toBeUndefined();
  expect(machinePrice('aws', 'a1.large', 'type')).toBeUndefined();
});

it('has no price where the source has none', () => {
  expect(priceList('custom')).toBeUndefined();
  expect(machinePrice('hetzner', 'ccx13', 'ash')).toBeUndefined();
  expect(machinePrice('aws', 'm6i.large', 'constructor')).toBeUndefined();
});

it.each(['Standard_D4s_v5', 'Standard_NC4as_T4_v3'])('sizes and prices %s in any case, as Azure takes it', (id) => {
  expect(machineType('azure', id.toLowerCase()).id).toBe(id);
  expect(machinePrice('azure', id.toUpperCase(), 'westeurope')).toBeCloseTo(machinePrice('azure', id, 'westeurope'));
  expect(machineType('aws', 'M6i.large')).toBeUndefined();
});
