import { once } from 'es-toolkit';
import { analyze, type Analysis } from '../analysis/analyze';
import { lossesWithinGoal, meetsGoal } from '../analysis/losses';
import { clusterOf } from '../cluster/cluster';
import { allUp } from '../cluster/all-up';
import type { Design } from '../model/design';
import { downCount, downWorkersOf, hasMachinesDown, isDown, namesOfDown } from '../model/health';
import { unique } from '../model/queries';
import { formatNumber, joinSentences, plural } from '../model/words';
import type { Rule } from './rule';
import { MACHINES_DOWN } from './support/cause';
import { isOrAre, namesOf, someOf } from './support/sums';

/** "cp-3 is down" */
export const whatIsDown = (design: Design): string =>
  `${someOf(namesOfDown(design))} ${isOrAre(downCount(design))} down`;

function etcdNow(design: Design): string | false {
  const { voters, deadVoters, quorum } = clusterOf(design);
  const up = voters.length - deadVoters.length;
  const spare = up < quorum ? 'so it takes no writes' : `so it has ${up - quorum || 'none'} to spare`;
  return (
    deadVoters.length > 0 && `etcd has ${up} of ${plural(voters.length, 'voter')} up and needs ${quorum}, ${spare}.`
  );
}

function workersNow(design: Design): string | false {
  const { total, up } = clusterOf(design).forWorkers;
  return up < total && `${formatNumber(up)} of ${plural(total, 'worker')} can take pods.`;
}

/** What has stopped working, that would work with them back. */
function outage({ intact }: Analysis, back: () => Analysis): string | undefined {
  if (intact.writes === false && back().intact.writes) return 'etcd has lost its quorum';
  if (intact.controller === false && back().intact.controller) return 'no controller is left';
  if (intact.endpoint === false && back().intact.endpoint !== false) return "the API's endpoint reaches no controller";
  return intact.needsMet === false && back().intact.needsMet ? 'too few workers are left' : undefined;
}

/** Workers that come back do nothing for the API, which saves trying every loss again. */
const mayMeetGoal = (design: Design, { losses }: Analysis): boolean =>
  design.nodes.some(isDown) || lossesWithinGoal(design, losses).every(({ outcome }) => outcome.api);

export const machineDown: Rule = {
  id: 'machine-down',
  check(design, analysis) {
    if (!hasMachinesDown(design)) return undefined;
    const back = once(() => analyze(allUp(design)));
    const lost = outage(analysis, back);
    const isCause =
      meetsGoal(design, analysis.survives) === false &&
      mayMeetGoal(design, analysis) &&
      meetsGoal(allUp(design), back().survives) === true;
    const them = downCount(design) > 1 ? 'them' : 'it';
    const nodes = namesOf(design.nodes.filter(isDown));
    const pools = design.pools.filter((pool) => downWorkersOf(pool).length > 0);
    const workers = pools.flatMap((pool) => downWorkersOf(pool).flatMap(({ names = [pool.name] }) => names));
    const sentences = [etcdNow(design), workersNow(design), isCause && `With ${them} back, the goal is met.`];
    return {
      severity: lost || isCause ? 'error' : 'warning',
      title: lost ? `${whatIsDown(design)}, and ${lost}` : whatIsDown(design),
      detail: joinSentences(sentences) || `Every answer counts ${them} as gone.`,
      at: unique([...nodes, ...workers]),
      involves: [...nodes, ...namesOf(pools)],
      cause: isCause ? MACHINES_DOWN : undefined,
    };
  },
};
