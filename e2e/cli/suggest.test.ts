import { expect, it } from 'vitest';
import prices from '../../src/core/providers/aws/prices.json';
import { quorate } from './quorate';

const suggest = (line) => quorate(['suggest', ...line.split(' ')]);
const FRANKFURT = '--provider aws --survive region --include eu-central-1';
const optionsOf = (line) => JSON.parse(suggest(`${line} --json`).stdout).options;

it('gives whole designs that check agrees with, lowest round trip first', () => {
  const options = optionsOf(`${FRANKFURT} --workers 4`);
  const rtts = options.map((option) => option.maxRttMs);
  expect(rtts).toHaveLength(5);
  expect(rtts).toEqual(rtts.toSorted((a, b) => a - b));

  const [{ design, maxRttMs, commitMs, monthlyCost }] = options;
  const checked = JSON.parse(quorate(['check', '-', '--json'], { input: JSON.stringify(design) }).stdout);
  expect(checked).toMatchObject({ verdict: 'meets', etcd: { maxRttMs, commitMs }, totals: { workers: 6 } });

  const { hourly, nat, disks, balancer } = prices;
  const inRegion = ({ id }) =>
    hourly['m6i.large'][id] +
    2 * hourly['m6i.xlarge'][id] +
    nat.hourly +
    balancer.hourly[id] +
    (250 * disks.gp3.perGiB[id]) / 730;
  expect(monthlyCost).toBe(Math.round(730 * design.regions.reduce((sum, region) => sum + inRegion(region), 0)));
});

it('counts the traffic that is given, and keeps it in each design', () => {
  const [[without], [given]] = ['', ' --traffic 9000'].map((flag) => optionsOf(`${FRANKFURT} --workers 4${flag}`));
  expect([without.trafficGB, given.trafficGB, given.design.trafficGB]).toEqual([null, 9000, 9000]);
  // Two thirds of it leave a region, at $0.02.
  expect(given.monthlyCost - without.monthlyCost).toBe(120);
});

it('lists the options with the origin of each figure', () => {
  const { status, stdout } = suggest(FRANKFURT);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^1\. Frankfurt, Zurich and Paris\n.*\n +Largest RTT +12.4 ms \(measured: cloudping.co, 2025-07-17\)/,
  );
  expect(stdout).toMatch(/Commit time +9.6 to 12 ms.*about \$[\d,]+ a month[^\n]*, before traffic.*Add --traffic GB/s);
});

it('calls the figure between zones typical, and keeps its released basis in JSON', () => {
  const ireland = '--provider aws --survive zone --include eu-west-1';
  expect(suggest(ireland).stdout).toMatch(/Largest RTT +1.01 ms \(typical: /);
  expect(optionsOf(ireland)[0].maxRtt).toMatchObject({ ms: 1.01, basis: 'measured', typical: true });
  expect(optionsOf(FRANKFURT)[0].maxRtt).not.toHaveProperty('typical');
});

it('prints the option that is picked as a design file', () => {
  const { stdout } = suggest(`${FRANKFURT} --country de,France --country IT --pick 1`);
  expect(stdout).toMatch(/^quorate: 1\n.*id: eu-central-1.*id: eu-west-3/s);
  expect(quorate(['check', '-'], { input: stdout }).status).toBe(0);
});

it('gives no cost where a machine has no price', () => {
  expect(optionsOf('--provider hetzner --survive node --include ash')[0]).toMatchObject({
    monthlyCost: null,
    unpriced: [{ count: 3, reason: 'no price for ccx13 in ash' }, { count: 4 }],
  });
});

it('says why nothing meets the goal, which is no error', () => {
  const line = '--provider hetzner --survive region --include ash';
  expect(suggest(line)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No layout meets the goal. .*network zone/),
  });
  expect(JSON.parse(suggest(`${line} --json`).stdout)).toEqual({ options: [], reason: expect.stringContaining('ash') });
});

it.each([
  ['--provider aws --survive region', /--include/],
  ['--provider custom --survive zone --include here', /Custom sites have no catalogue/],
  ['--provider aws --survive zone --include eu-centrl-1', /Did you mean "eu-central-1"/],
  [`${FRANKFURT} --include eu-west-1`, /one home region/],
  [`${FRANKFURT} --workers many`, /whole number/],
  [`${FRANKFURT} --country Germny`, /Did you mean "Germany"/],
  [`${FRANKFURT} --pick 6`, /no option 6/],
  [`${FRANKFURT} --country DE --pick 1`, /only 1 region/],
])('refuses %s', (line, why) => {
  expect(suggest(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(why) });
});
