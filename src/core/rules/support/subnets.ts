import { perDesign } from '../../cluster/per-design';
import { hasDefaultServiceRange, platformOf, podsFrom } from '../../cluster/platform';
import { parseRange, type Range } from '../../model/cidr';
import { networkOf } from '../../model/defaults';
import type { Design, Region } from '../../model/design';
import type { Path } from '../../model/problem';
import { regionName } from '../../model/queries';
import { providerOf } from '../../providers';

export interface Block extends Range {
  cidr: string;
  /** "the subnet of eu-west-1a" */
  label: string;
  field: Path;
  kind: 'cidr' | 'subnet' | 'publicSubnet' | 'podCidr' | 'serviceCidr';
  region?: Region;
  zone?: string;
  /** For a subnet, its region's range. */
  whole?: Block;
  /** Its zone, or else its region. The pod and service ranges have neither. */
  at: string[];
  involves: string[];
}

const NOUNS = { cidr: 'range', subnet: 'subnet', publicSubnet: 'public subnet' };

/** Every address range that the provider makes use of. */
export const blocksOf = perDesign((design: Design): Block[] => {
  const blocks: Block[] = [];
  const { subnetsSpanZones, hasPublicSubnets } = providerOf(design).network;
  design.regions.forEach((region, r) => {
    function add(kind: keyof typeof NOUNS, cidr: string | undefined, whole?: Block, zone?: string, path: Path = []) {
      if (!cidr) return undefined;
      const owner = zone ?? region.id;
      const [label, field] = [`the ${NOUNS[kind]} of ${owner}`, ['regions', r, ...path, kind]];
      const involves = [zone ?? regionName(design, region.id)];
      blocks.push({ cidr, label, field, kind, region, zone, whole, at: [owner], involves, ...parseRange(cidr) });
      return blocks.at(-1);
    }
    const whole = add('cidr', region.cidr);
    if (subnetsSpanZones) add('subnet', region.subnet, whole);
    (subnetsSpanZones ? [] : region.zones).forEach(({ id, subnet, publicSubnet }, z) => {
      add('subnet', subnet, whole, id, ['zones', z]);
      if (hasPublicSubnets) add('publicSubnet', publicSubnet, whole, id, ['zones', z]);
    });
  });

  const network = networkOf(design);
  function addClusterRange(kind: 'podCidr' | 'serviceCidr', noun: string) {
    // A default is nowhere in the file, so say that it is one.
    const label = `the ${design.network?.[kind] ? '' : 'default '}${noun}`;
    blocks.push({
      cidr: network[kind],
      label,
      field: ['network', kind],
      kind,
      at: [],
      involves: [],
      ...parseRange(network[kind]),
    });
  }
  const isStated = design.network?.podCidr !== undefined && !network.podsUseSubnet;
  if (podsFrom(design) === 'range' || isStated) addClusterRange('podCidr', 'pod range');
  if (!platformOf(design).choosesServiceRange || !hasDefaultServiceRange(design))
    addClusterRange('serviceCidr', 'service range');
  return blocks;
});

/** The zones whose machines take their addresses from this subnet. */
export const zonesOfSubnet = ({ kind, zone, region }: Block): string[] =>
  kind !== 'subnet' ? [] : zone === undefined ? (region?.zones.map(({ id }) => id) ?? []) : [zone];
