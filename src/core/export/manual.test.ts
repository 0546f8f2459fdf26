import { design, stacked, workers, ZONES } from '@testing/designs';
import { GCP_ZONES, LOCATIONS, readExport } from '@testing/exports';
import { code, expectPage, tableOf } from '@testing/manual';
import { groupBy, uniq } from 'es-toolkit';
import { test } from 'vitest';
import { listOf } from '../model/words';
import { rateTarget } from './rating';
import { TARGETS } from './targets';

const inRegion = (provider, id, zones) => ({ provider, regions: [{ id, zones }] });

const CLOUDS = {
  AWS: inRegion('aws', 'eu-west-1', ZONES),
  'Google Cloud': inRegion('gcp', 'europe-west1', GCP_ZONES),
  Azure: inRegion('azure', 'westeurope', ['westeurope-1', 'westeurope-2', 'westeurope-3']),
  Hetzner: { provider: 'hetzner', regions: LOCATIONS.map((id) => ({ id, zones: [id] })) },
};

/** On each cloud where the target builds one. The pool is spot, for which a target may ask a price. */
const designsFor = (target) =>
  Object.entries(CLOUDS).flatMap(([cloud, place]) => {
    const zones = place.regions.flatMap((region) => region.zones);
    const pools = [{ ...workers([1, 1, 1], zones), spot: true }];
    const drawn = [{ nodes: stacked([1, 1, 1], zones) }, { controlPlane: 'managed' }]
      .map((controlPlane) => design({ ...place, ...controlPlane, pools }))
      .find((each) => rateTarget(each, target).kind !== 'cannot');
    return drawn ? [{ cloud, drawn }] : [];
  });

/** The names of an object's optional attributes, without those of objects inside it. */
const attributesOf = (type) =>
  [...type.replace(/optional\(\s*object\([^]*?}\s*,?\s*\)/g, 'optional(').matchAll(/(\w+)\s*= optional/g)].map(
    ([, name]) => code(name),
  );

const pinned = ({ source, version }) => code(version ? `${source} ${version}` : source);

async function partsOf(target, { cloud, drawn }) {
  const { config, modules } = await readExport(drawn, target);
  const [{ required_version: terraform, required_providers: providers = [{}] }] = config.terraform;
  const needs = {
    Terraform: [code(terraform)],
    Providers: Object.values(providers[0]).map(pinned),
    'Public modules': Object.values(modules)
      .filter(({ source }) => !source.startsWith('./'))
      .map(pinned),
  };
  const variables = Object.entries(config.variable).map(([name, [variable]]) => {
    const settings = name === 'machine_settings' ? ` Takes ${listOf(attributesOf(variable.type))}.` : '';
    const shown = 'default' in variable ? code(name) : `**${code(name)}**`;
    return { cloud, cells: [shown, variable.description + settings] };
  });
  const outputs = Object.entries(config.output).map(([name, [{ description }]]) => ({
    cloud,
    cells: [code(name), description],
  }));
  return { needs, variables, outputs };
}

/** One row for what is alike on several clouds. */
const rowsOf = (entries, clouds) =>
  Object.values(groupBy(entries, ({ cells }) => cells.join())).map((alike) => {
    const [name, meaning] = alike[0].cells;
    return [name, alike.length < clouds ? `On ${listOf(alike.map(({ cloud }) => cloud))}: ${meaning}` : meaning];
  });

async function sectionOf(target) {
  const parts = await Promise.all(designsFor(target).map((each) => partsOf(target, each)));
  const all = (what) => parts.flatMap((part) => part[what]);
  const needs = Object.keys(parts[0].needs).flatMap((what) => {
    const each = uniq(parts.flatMap((part) => part.needs[what]));
    return each.length > 0 ? `- ${what}: ${listOf(each)}` : [];
  });
  const variables = rowsOf(all('variables'), parts.length).toSorted(([a], [b]) => Number(a > b) - Number(a < b));
  return [
    `## ${target}`,
    needs.join('\n'),
    tableOf(['Variable', 'Meaning'], variables),
    tableOf(['Output', 'Holds'], rowsOf(all('outputs'), parts.length)),
  ];
}

test("the manual gives each target's variables and outputs as an export has them", async () => {
  const sections = await Promise.all(Object.keys(TARGETS).map(sectionOf));
  await expectPage('docs/terraform-variables.md', {
    title: 'Variables and outputs',
    source: 'src/core/export/targets',
    blocks: [
      "What each [Terraform target](terraform.md) takes and gives. Variables in bold are required. An export needs only its own cloud's providers. " +
        "The inputs of Quorate's modules are described in each one's `variables.tf`, in [`src/terraform`](../src/terraform).",
      ...sections.flat(),
    ],
  });
});
