// k3s and RKE2 share their code for etcd: a server joins by starting, and its member goes with its node.
import { blocks, code, text } from '../../../../export/markdown/syntax';
import { quorumOf } from '../../../../model/quorum';
import type { ClusterNode } from '../../../../model/design';
import { isController, isVoter } from '../../../../model/queries';
import type { Timers } from '../../move';
import { runsPods } from '../../step-words';
import { kubeletAnswers, livingVoters, told, votersAre, type Context } from '../context';
import { switchOff } from '../kubernetes';
import {
  handOver,
  IS_GONE,
  leavingLines,
  managedBy,
  onLeavingMachine,
  REMOVE_MEMBER,
  type MemberTool,
} from '../member-change';
import { BY_ETCDCTL, certificates, findingEtcd, LOCAL_ETCDCTL, NEEDS_ETCDCTL } from '../members-shell';
import { DRAIN } from '../workers-shell';
import type { Dialect } from './dialect';
import { CHOOSE_SURVIVOR, forgetNodes, rebuildByEtcdctl, RESTART_WATCHERS, SURVIVOR_COMMITS } from './rebuild';

interface Product {
  title: string;
  program: string;
  service: string;
  /** Where a server is joined. */
  port: number;
  /** Its etcd outlives the service. */
  hasEtcdPod: boolean;
  /** How a server's shell gets a kubectl, where it has none. */
  kubectl?: string;
  manual: string;
  recoveryManual: string;
}

const configOf = ({ program }: Product) => code(`/etc/rancher/${program}/config.yaml`);
const dataOf = ({ program }: Product) => `/var/lib/rancher/${program}/server`;

function memberTool(product: Product): MemberTool {
  const { title, program, service, port } = product;
  const stop = (node: ClusterNode) =>
    onLeavingMachine(
      node,
      `stop ${title} for good. A server that is left running joins etcd again.`,
      `systemctl disable --now ${service}`,
      `${program}-killall.sh`,
    );
  const deleteNode = ({ nodeWord }: Context, node: ClusterNode) =>
    told(
      `In the runbook's shell, delete its node. ${title} then removes its member.`,
      `kubectl delete node ${nodeWord(node)}`,
      IS_GONE,
    );
  const drain = ({ nodeWord }: Context, node: ClusterNode) =>
    told(`Drain ${text(node.name)}, and take it out of any load balancer.`, `${DRAIN} ${nodeWord(node)}`);

  return {
    join: ({ nameOf }, node) => [
      told(
        `Give ${text(node.name)} the others' ${configOf(product)}, without ${code('cluster-init')} or a setting of one machine, and with ${code(`node-name: ${nameOf(node)}`)}, ` +
          `${code(`server: https://HOST:${port}`)} for a server that stays, and the ${code('token')} from their ${code(`${dataOf(product)}/token`)}.` +
          (isController(node)
            ? ''
            : ` Set ${['apiserver', 'controller-manager', 'scheduler'].map((part) => code(`disable-${part}`)).join(', ')} too.`) +
          ` Only then install their version of ${title} on it as a server, with no ${code(`${dataOf(product)}/db`)}: started without that file, it makes a cluster of its own.`,
        `systemctl enable --now ${service}`,
      ),
    ],
    remove(context, { node, successor }, design) {
      const outlastsIt = livingVoters(design).length > quorumOf(design.nodes.filter(isVoter).length);
      return [
        drain(context, node),
        told(
          'If it leads, move the leadership away.',
          handOver(context, node, successor),
          ...leavingLines(context, node, design),
        ),
        ...(outlastsIt ? [stop(node), deleteNode(context, node)] : [deleteNode(context, node), stop(node)]),
      ];
    },
    removeDead: (context, { node }, design) => [
      told(`Note the id of ${text(node.name)}.`, ...leavingLines(context, node, design)),
      ...(kubeletAnswers(node) ? [drain(context, node), stop(node)] : [switchOff(node)]),
      // Only etcd's own list told of it, so there may be no node to delete.
      !runsPods(node) && node.member
        ? told(
            'Delete its node if it has one, and its member.',
            `kubectl delete node --ignore-not-found ${context.nodeWord(node)}`,
            REMOVE_MEMBER,
          )
        : deleteNode(context, node),
    ],
  };
}

function dialectFor(product: Product): Dialect {
  const { title, program, service, manual, recoveryManual } = product;
  const data = dataOf(product);
  const variables = blocks(certificates(`${data}/tls/etcd/server-ca.crt`, `${data}/tls/etcd/client`), product.kubectl);
  const restart = (context: Context, { heartbeatMs, electionMs }: Timers) =>
    told(
      `On each living server, one at a time, put ${code(`heartbeat-interval=${heartbeatMs}`)} and ${code(`election-timeout=${electionMs}`)} ` +
        `under ${code('etcd-arg')} in ${configOf(product)}, and run ${code(`systemctl restart ${service}`)}. After each, wait for this:`,
      `retry ${votersAre(context, context.after)}`,
    );
  return {
    title,
    manual,
    recoveryManual,
    hasEtcdNodes: true,
    access: (context) => ({
      needs: `Use a server that stays, as root. ${NEEDS_ETCDCTL} ${title} brings no etcdctl, and here it adds no member. Where Rancher or Cluster API made the servers, add and delete each machine there, and run only the checks.`,
      variables,
      functions: `${LOCAL_ETCDCTL}\n${BY_ETCDCTL}`,
      aliases: String.raw`kubectl get node "$1" --ignore-not-found -o jsonpath='{.metadata.annotations.etcd\.${program}\.cattle\.io/node-name}'`,
      finding: findingEtcd(context, () => true),
    }),
    snapshot: () =>
      told(
        `It is written to ${code(`${data}/db/snapshots`)}. Keep ${code(`${data}/token`)} with it, since no restore works without that.`,
        `${program} etcd-snapshot save`,
      ),
    member: managedBy(memberTool(product)),
    timers: (context, before, after) => ({ actions: [restart(context, after)], back: [restart(context, before)] }),
    movingClients: [
      `A server's certificate has its own address. Add any other host to ${code('tls-san')} on every server. That takes a restart of each, so do it one at a time, and only while etcd can spare a voter.`,
      `Change ${code('server')} in ${configOf(product)} or the service's settings on every machine, and in each user's kubeconfig.`,
    ],
    clientSetting: `${code('server')} in the settings of ${title} on every machine`,
    recovery: (context, recovery) =>
      rebuildByEtcdctl(recovery, variables, [
        ...CHOOSE_SURVIVOR,
        told(
          `On every survivor, as root, stop ${title}.`,
          `systemctl stop ${service}`,
          product.hasEtcdPod && `${program}-killall.sh`,
        ),
        told(
          `On the chosen survivor, take ${code('server')} out of ${configOf(product)}, and make it the only member. ` +
            `If its service has flags of its own, give the reset those too, but for ${code('--server')}.`,
          `cp -a ${data}/db "${data}/db-$(date +%Y%m%d-%H%M%S)"`,
          `${program} server --cluster-reset`,
          `systemctl start ${service}`,
        ),
        SURVIVOR_COMMITS,
        recovery.living.length > 1 &&
          told(
            `On each other survivor, one at a time, point ${code('server')} at the chosen one, and join it without its old data.`,
            `{ ! systemctl is-active --quiet ${service} || ! echo "${title} runs here. Is this the chosen survivor?"; }`,
            `mv ${data}/db "${data}/db-$(date +%Y%m%d-%H%M%S)"`,
            `systemctl start ${service}`,
          ),
        `A reset does not move the revision on. ${RESTART_WATCHERS}`,
        forgetNodes(context, recovery),
      ]),
    restoring:
      `Stop ${title} on every server. On one, run ${code(`${program} server --cluster-reset --cluster-reset-restore-path=SNAPSHOT`)} with the cluster's token and no ${code('server')} setting, and start it. ` +
      `Move ${code(`${data}/db`)} away on the others, and start them. All that was written after the snapshot is lost.`,
  };
}

export const k3s = dialectFor({
  title: 'k3s',
  program: 'k3s',
  service: 'k3s',
  port: 6443,
  hasEtcdPod: false,
  manual: 'https://docs.k3s.io/datastore/ha-embedded',
  recoveryManual: 'https://docs.k3s.io/cli/etcd-snapshot',
});

export const rke2 = dialectFor({
  title: 'RKE2',
  program: 'rke2',
  service: 'rke2-server',
  port: 9345,
  hasEtcdPod: true,
  kubectl: 'export PATH="$PATH:/var/lib/rancher/rke2/bin" KUBECONFIG="${KUBECONFIG:-/etc/rancher/rke2/rke2.yaml}"',
  manual: 'https://docs.rke2.io/install/ha',
  recoveryManual: 'https://docs.rke2.io/datastore/backup_restore',
});
