import { design, stacked } from '@testing/designs';
import { expect, test } from 'vitest';
import { planOf } from './exports';
import { checkMachinesOn } from './machines-checks';
import { drawnPlacement, ofType, plannedPlacement, valuesOf } from './placement';

const { drawn, plan } = checkMachinesOn('azure');
const rules = () => ofType(plan(), 'azurerm_network_security_rule');
const rule = (key) => rules().find(({ index }) => index === key).values;

test('a region without zones gets machines and a load balancer without zones', async () => {
  const flat = design({
    provider: 'azure',
    regions: [{ id: 'westus', zones: ['westus'] }],
    nodes: stacked([3], ['westus']),
    pools: [{ name: 'general', zones: { westus: 2 } }],
  });
  const planned = await planOf(flat, 'machines');
  expect(plannedPlacement(flat, planned)).toEqual(drawnPlacement(flat));
  expect(valuesOf(planned, 'azurerm_lb')[0].frontend_ip_configuration[0].zones).toBeNull();
  expect(valuesOf(planned, 'azurerm_orchestrated_virtual_machine_scale_set')).toMatchObject([{ zones: null }]);
});

test('a size that boots only a first-generation image gets one', async () => {
  const old = design({
    provider: 'azure',
    regions: [{ id: 'westus', zones: ['westus'] }],
    nodes: stacked([2], ['westus']).map((node, n) => ({ ...node, machine: ['standard_d2_v3', 'Standard_D2_v4'][n] })),
    pools: [{ name: 'general', zones: { westus: 2 }, machine: 'Standard_A4_v2' }],
  });
  const planned = await planOf(old, 'machines');
  const skus = (type) => valuesOf(planned, type).map(({ source_image_reference }) => source_image_reference[0].sku);
  expect(skus('azurerm_linux_virtual_machine')).toEqual(['server-gen1', 'server']);
  expect(skus('azurerm_linux_virtual_machine_scale_set')).toEqual(['server-gen1']);
});

test('workers alone need neither nodes nor a load balancer', async () => {
  const { regions, pools } = drawn;
  const workersOnly = design({ provider: 'azure', regions, pools });
  const planned = await planOf(workersOnly, 'machines');
  expect(plannedPlacement(workersOnly, planned)).toEqual(drawnPlacement(workersOnly));
  expect(ofType(planned, 'azurerm_lb', 'azurerm_network_interface')).toEqual([]);
});

test('the load balancers are zone-redundant, with the controllers behind them', () => {
  const zones = valuesOf(plan(), 'azurerm_lb').map((balancer) => balancer.frontend_ip_configuration[0].zones.join());
  expect(zones).toEqual(['1,2,3', '1,2,3']);
  expect(ofType(plan(), 'azurerm_network_interface_backend_address_pool_association')).toHaveLength(3);
});

test('allows only the ports of the roles, and denies the rest', () => {
  const allowed = rules().filter(({ values }) => values.access === 'Allow');
  expect(new Set(allowed.flatMap(({ values }) => values.destination_port_ranges))).toEqual(
    new Set(['2379', '2380', '6443', '10250', '8472', '4240', '4789', '179', '5473']),
  );
  expect(new Set(allowed.flatMap(({ values }) => values.source_address_prefix ?? []))).toEqual(
    new Set(['AzureLoadBalancer']),
  );
  expect(rule('westeurope')).toMatchObject({ access: 'Deny', source_address_prefix: '*', priority: 4096 });
  const slots = rules().map(({ values }) => `${values.resource_group_name} ${values.priority}`);
  expect(new Set(slots).size).toBe(slots.length);
});

test('the pod network is open in each region, and from the controllers and workers of the other', () => {
  const pods = rules().filter(({ index }) => index.includes('/pods-'));
  expect(pods).toHaveLength(8);
  const kubelets = drawn.nodes
    .filter(({ roles }) => roles.includes('controller'))
    .map(({ address }) => `${address}/32`);
  const allowed = [...kubelets, ...drawn.regions.map(({ subnet }) => subnet)];
  for (const { values } of pods) {
    expect(values.destination_port_ranges).toEqual(
      values.protocol === 'Udp' ? ['4789', '8472'] : ['179', '4240', '5473'],
    );
    expect(allowed).toEqual(expect.arrayContaining(values.source_address_prefixes ?? []));
  }
});

test('peers from both sides, and allows far members by address and far workers by subnet', () => {
  const peerings = ofType(plan(), 'azurerm_virtual_network_peering').map(({ index }) => index);
  expect(peerings).toEqual(['northeurope/westeurope', 'westeurope/northeurope']);
  const far = drawn.nodes.filter(({ zone, roles }) => zone.startsWith('northeurope') && roles.includes('etcd'));
  const sourcesOf = (key) =>
    rules().find(({ address }) => address.endsWith(`from_region["${key}"]`)).values.source_address_prefixes;
  expect(sourcesOf('westeurope/etcd-peers')).toEqual(far.map(({ address }) => `${address}/32`));
  expect(sourcesOf('westeurope/api')).toEqual(['10.1.0.0/17']);
});

test('only a region with NAT gets one, which is zone-redundant', () => {
  expect(
    valuesOf(plan(), 'azurerm_nat_gateway', 'azurerm_public_ip').map(({ sku, sku_name }) => sku ?? sku_name),
  ).toEqual(['StandardV2', 'StandardV2']);
  expect(ofType(plan(), 'azurerm_nat_gateway').map(({ index }) => index)).toEqual(['westeurope']);
});

test('each node gets an image for its size, and a Premium SSD', () => {
  const boots = valuesOf(plan(), 'azurerm_linux_virtual_machine').map(
    ({ size, source_image_reference, os_disk }) =>
      `${size} ${source_image_reference[0].sku} ${os_disk[0].storage_account_type}`,
  );
  expect(new Set(boots)).toEqual(
    new Set(['Standard_D2s_v5 server Premium_LRS', 'Standard_D2ps_v5 server-arm64 Premium_LRS']),
  );
});
