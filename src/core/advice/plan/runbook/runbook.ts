import { heldBack } from '../../../export/holds/held-back';
import { holdsOf } from '../../../export/holds/holdings';
import { findTarget } from '../../../export/rating';
import { blocks, bold, bullets, code, heading, numbered, table, text } from '../../../export/markdown/syntax';
import type { ClusterNode, Design } from '../../../model/design';
import { joinSentences, plural } from '../../../model/words';
import { stepFile } from '../files';
import { builderOf } from '../../../export/rating';
import { isManaged, isVoter, unique } from '../../../model/queries';
import { applyMoves, arrivalsIn } from '../move';
import type { Plan } from '../plan';
import type { Step } from '../step';
import { describeQuorum, describeSurvival, drainHeadline, drainSentences } from '../step-words';
import { withoutSteps } from '../still-held';
import { endpointInstructions, withClientsMoved } from './clients';
import {
  addressVariables,
  deadVoters,
  hasOwnAddresses,
  machineNames,
  told,
  votersAre,
  type Context,
  type Instructions,
} from './context';
import { aboutDialect, dialectOf } from './distributions';
import { listsMembers } from './kubeadm-config';
import { API_IS_READY, nodeInstructions } from './kubernetes';
import { memberChangeOf } from './member-change';
import { namedPoolsOf } from './named-workers';
import { platformOf } from './platforms';
import { markInstructions, poolInstructions, resizing } from './pools';
import { hasApi, hasOwnEtcd, preparation } from './preparation';
import { lastResort, recoverySections } from './recovery';

function instructionsFor(plan: Plan, { move }: Step, context: Context): Instructions {
  const { apply, applyPrevious, dialect } = context;
  switch (move.action) {
    case 'add-learner':
    case 'promote':
    case 'remove-member':
      return dialect.member(context, memberChangeOf(plan, move, context.after));
    case 'add-workers':
    case 'remove-workers':
      return poolInstructions(context, move);
    case 'update-pool':
      return markInstructions(context, move);
    case 'set-timers':
      return dialect.timers(context, move.before, move.after);
    case 'move-endpoint':
      return endpointInstructions(context);
    case 'update-settings':
      return {
        actions: [
          ...resizing(context, context.before, context.after, apply(`changes ${move.changes.map(text).join(', ')}`)),
          "A change of NAT drops the connections that go through it. One of a pod setting needs each kubelet's restart, or new workers.",
        ],
        back: resizing(context, context.after, context.before, applyPrevious),
      };
    default:
      return nodeInstructions(context, move);
  }
}

function stepSection(plan: Plan, step: Step, context: Context): string {
  const { before, after } = context;
  const instructions = instructionsFor(plan, step, context);
  const { actions, check = [], voters, back } = withClientsMoved(context, step.move, plan.final, instructions);
  const { drain } = step;
  const next = plan.steps[step.number];
  // Where the member is promoted at once, what that exposes begins here.
  const last = step.move.action === 'add-learner' && voters && next?.move.action === 'promote' ? next : step;
  const opened = plan.windows.filter(({ from }) => from >= step.number && from <= last.number);
  return blocks(
    heading(2, `Step ${step.number}: ${text(step.title)}`),
    joinSentences([`Afterwards: ${text(last.headline)}.`, `${describeQuorum(last.report.etcd)}.`]),
    drain &&
      !drain.ok &&
      `> ${bold('Stop.')} ${text(joinSentences([`${drainHeadline(drain)}.`, ...drainSentences(drain)]))} Never force it, or delete the pods.`,
    ...unique([...opened.map(({ message }) => message), ...step.warnings, ...last.warnings]).map(
      (warning) => `> ${bold('Warning.')} ${text(warning)}`,
    ),
    numbered(actions.filter((action) => typeof action === 'string')),
    heading(3, 'Check'),
    ...check,
    hasOwnEtcd(after) &&
      told(
        `etcd has these voters, all healthy${deadVoters(after).length > 0 ? ' but for the dead' : ''}.`,
        `retry ${voters ?? votersAre(context, after)}`,
      ),
    hasApi(before) && told('The API answers.', API_IS_READY),
    heading(3, 'To go back'),
    ...back,
  );
}

/** The target that may have built it: none has, where the cluster runs something that the target does not install. */
function builderFor({ start, steps }: Plan): Context['builder'] {
  const builder = steps.some(({ rating }) => rating.kind === 'cannot') ? undefined : builderOf(start)?.id;
  const { distribution } = start;
  if (distribution === undefined || isManaged(start)) return builder;
  if (builder === 'hcloud') return distribution === 'talos' ? builder : undefined;
  return builder === 'typhoon' || dialectOf(start, builder).makesMachines ? undefined : builder;
}

/** As it is before the first step, when there is nothing to apply. */
function contextOf(plan: Plan): Context {
  const { start, final, steps } = plan;
  const builder = builderFor(plan);
  const dialect = dialectOf(start, builder);
  const arriving = arrivalsIn(steps.map(({ move }) => move));
  const unnamed = dialect.makesMachines ? arriving : [];
  const named = namedPoolsOf(plan);
  return {
    before: start,
    after: start,
    builder,
    dialect,
    // Nothing says that listed workers are in scaling groups, unless their provider manages them.
    platform: platformOf(start, named.size > 0 && !isManaged(start) ? undefined : builder),
    named,
    listsMembers: listsMembers(start) || listsMembers(final),
    ...machineNames(start, builder, unnamed),
    variableOf: addressVariables([...start.nodes, ...(hasOwnAddresses(start) ? arriving : unnamed)]),
    apply: () => '',
    applyPrevious: '',
    applyWithout: () => '',
  };
}

function stepSections(plan: Plan, first: Context): string[] {
  const target = first.builder && findTarget(first.builder);
  const fileOf = (number: number) => {
    const step = plan.steps[number - 1];
    return step ? stepFile(plan, step) : 'OLD';
  };
  const holdings = (design: Design) => (target ? holdsOf(design, target) : { holds: new Map(), sizes: [] });

  /** Terraform holds what a step has made, and only a step of another plan releases that. */
  function returnTo(earlier: number, from: number, isHeld: boolean): string {
    const design = earlier > 0 ? code(fileOf(earlier)) : 'the old design';
    if (!target) return `Make the cluster as ${design} has it, with whatever built it.`;
    if (!isHeld) return `Apply ${design} again.`;
    const command = code(`quorate plan ${fileOf(from)} ${fileOf(earlier)} --out back`);
    return `Terraform holds what was added, so run ${command}, apply the designs that it writes in order, and then ${design} again.`;
  }
  const beforeJoining = (node: ClusterNode) =>
    plan.steps.findIndex(({ move }) => move.action === 'add-learner' && move.node.name === node.name);

  let [after, held] = [plan.start, holdings(plan.start)];
  return plan.steps.map((step) => {
    const [before, heldBefore] = [after, held];
    after = step === plan.steps.at(-1) ? plan.final : applyMoves(before, [step.move]);
    held = holdings(after);
    const file = code(stepFile(plan, step));
    return stepSection(plan, step, {
      ...first,
      before,
      after,
      apply: (effect) =>
        target
          ? `Apply ${file} with target ${step.target}. It ${effect}.`
          : `Make the change of ${file} with whatever built the cluster. It ${effect}.`,
      applyPrevious: returnTo(step.number - 1, step.number, heldBack(held, heldBefore).length > 0),
      applyWithout: (node) =>
        beforeJoining(node) < 0
          ? `It joined before this plan: to keep it, announce it as a learner again. ${returnTo(step.number - 1, step.number, false)}`
          : returnTo(beforeJoining(node), step.number, true),
    });
  });
}

function overview(plan: Plan): string {
  const rows = plan.steps.map((step) => [
    String(step.number),
    text(step.title),
    describeQuorum(step.report.etcd),
    describeSurvival(step.report.survives.zone),
    step.report.verdict,
  ]);
  return blocks(
    heading(2, 'The steps'),
    table(['Step', 'What', 'etcd afterwards', "A zone's loss", 'Verdict'], rows, [0]),
    'Each step is a whole design: `quorate plan OLD NEW --out DIR` writes them, and the app downloads them.',
    'To go back further than one step, undo them in reverse order.',
  );
}

function evenEnd({ final, steps }: Plan, { dialect }: Context): string | false {
  const voters = final.nodes.filter(isVoter).length;
  const changesVoters = steps.some(({ move }) => move.action === 'promote' || move.action === 'remove-member');
  return (
    !!dialect.needsOddCount &&
    changesVoters &&
    voters % 2 === 0 &&
    `> ${bold(`${dialect.title} takes only an odd number of members, and this plan ends with ${voters}.`)} ` +
      `${dialect.holdsSpare ? `It would make another, and run ${voters + 1}` : 'Its spec would keep one that has no machine'}. Plan for ${voters - 1} or ${voters + 1}.`
  );
}

const listed = (title: string, items: { message: string }[]) =>
  items.length > 0 && blocks(heading(2, title), bullets(items.map(({ message }) => text(message))));

/** The plan as Markdown, to be followed from top to bottom. */
export function runbookOf(plan: Plan): string {
  const { start, steps, recovery } = plan;
  const title = heading(1, `Runbook${start.name ? ` for ${text(start.name)}` : ''}`);
  if (recovery) return `${blocks(title, recoverySections(recovery, contextOf(plan)))}\n`;
  const changes = blocks(listed('What changes', plan.changes), listed('Warnings', plan.warnings));
  if (steps.length === 0) return `${blocks(title, withoutSteps(plan), changes)}\n`;
  const context = contextOf(plan);
  return `${blocks(
    title,
    `${plural(steps.length, 'step')}. Do them in order, and start none until the check of the one before has passed.`,
    hasOwnEtcd(start) && steps.some(({ move }) => !('pool' in move)) && aboutDialect(context),
    evenEnd(plan, context),
    changes,
    listed('When a loss would not be survived', plan.windows),
    overview(plan),
    preparation(plan, context),
    ...stepSections(plan, context),
    hasOwnEtcd(start) && lastResort(context),
  )}\n`;
}
