import { cluster, workers } from '@testing/designs';
import { sized, spanning } from '@testing/rule-designs';
import { testRule } from '@testing/rule-tester';
import { notInCatalog } from './not-in-catalog';

testRule(notInCatalog, {
  quiet: {
    'for what it lists': sized('t3.large', 6),
    'for a type of the long list': sized('r8g.4xlarge', 6),
    "for Canada's hidden zone": spanning('aws', { 'ca-central-1': ['ca-central-1a', 'ca-central-1c'] }),
    'for custom sites': sized('blade', 6, { provider: 'custom' }),
    'for a letter that other accounts have': spanning('aws', { 'us-west-1': ['us-west-1a', 'us-west-1b'] }),
  },
  fires: {
    'for a zone': [
      spanning('gcp', { 'europe-west1': ['europe-west1-a', 'europe-west1-b', 'europe-west1-c'] }),
      {
        severity: 'warning',
        at: ['europe-west1-a'],
        message:
          'Google Cloud may have no europe-west1-a: the catalogue lists europe-west1-b, europe-west1-c and europe-west1-d there.',
        fixes: ['Rename europe-west1-a to europe-west1-d'],
      },
    ],
    'for a region, and not for its zones too': [
      spanning('aws', { 'eu-wset-1': ['eu-wset-1a', 'eu-wset-1b'] }),
      {
        severity: 'warning',
        at: ['eu-wset-1'],
        message:
          'AWS may have no eu-wset-1: the catalogue lists no such region, and has no round trips or prices for it. Did you mean "eu-west-1"?',
        fixes: ['Rename eu-wset-1 to eu-west-1'],
      },
    ],
    'for a letter that no account has': [
      spanning('aws', { 'us-west-1': ['us-west-1b', 'us-west-1d'] }),
      {
        severity: 'warning',
        at: ['us-west-1d'],
        message: 'AWS may have no us-west-1d: the catalogue lists us-west-1a, us-west-1b and us-west-1c there.',
        fixes: ['Rename us-west-1d to us-west-1c'],
      },
    ],
    'for a Local Zone': [
      spanning('aws', { 'us-west-2': ['us-west-2a', 'us-west-2-lax-1a'] }),
      {
        severity: 'warning',
        at: ['us-west-2-lax-1a'],
        message:
          "us-west-2-lax-1a is farther from us-west-2 than the catalogue's round trip says: it is named like a Local or Wavelength Zone, which the catalogue leaves out. Enter your own figure.",
        fixes: [],
      },
    ],
    'for a machine type whose size is given': [
      cluster([1, 1, 1], { pools: [{ ...workers([1, 1, 1]), machine: 'x9.big', size: { cpu: 8, memoryGiB: 32 } }] }),
      {
        severity: 'info',
        at: ['general'],
        message: 'The price of general is not known: the catalogue lists no x9.big.',
        fixes: [],
      },
    ],
    'for a machine type': [
      sized('M6i.large', 6),
      {
        severity: 'info',
        at: ['cp-1', 'cp-2', 'cp-3'],
        message:
          'The size and price of cp-1, cp-2 and cp-3 are not checked: the catalogue lists no M6i.large. Did you mean "m6i.large"?',
        fixes: ['Use m6i.large for cp-1, cp-2 and cp-3'],
      },
    ],
  },
});
