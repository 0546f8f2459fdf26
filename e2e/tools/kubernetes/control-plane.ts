// A real Kubernetes control plane with no kubelet, in a network namespace that has only loopback.
// Typed, since the benchmark uses it too.
import type { ChildProcess } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { requireTool } from '../../../scripts/programs.mjs';
import { eventually } from '../etcd/gateway';
import { openNamespace } from '../namespace';

const TOKEN = 'made-up';
const ETCD = 'http://127.0.0.1:2379';
const CONTROLLERS = 'deployment,replicaset,statefulset,daemonset,disruption,persistentvolume-binder';

export const UNREACHABLE = ['NoSchedule', 'NoExecute'].map((effect) => ({
  key: 'node.kubernetes.io/unreachable',
  effect,
}));

function writeCredentials(folder: string) {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(join(folder, 'accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
  writeFileSync(join(folder, 'tokens.csv'), `${TOKEN},admin,1,system:masters\n`);
  const cluster = { server: 'https://127.0.0.1:6443', 'certificate-authority': join(folder, 'apiserver.crt') };
  const config = {
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'admin', user: { token: TOKEN } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'admin' } }],
    'current-context': 'test',
  };
  writeFileSync(join(folder, 'kubeconfig'), JSON.stringify({ apiVersion: 'v1', kind: 'Config', ...config }));
}

/** The tests run outside the namespace, so they reach the API through a proxy on a file. */
const clientOf = (socketPath: string) =>
  async function api(method: string, path: string, body?: object) {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const sent = request({ socketPath, method, path, headers: { 'content-type': type, host: 'localhost' } });
    const payload = body === undefined ? '' : JSON.stringify(body);
    sent.setHeader('content-length', Buffer.byteLength(payload)).end(payload);
    const [response] = await once(sent, 'response');
    const answer = await text(response);
    if (response.statusCode < 300) return answer.startsWith('{') ? JSON.parse(answer) : answer;
    throw Object.assign(new Error(`${method} ${path}: ${answer}`), { status: response.statusCode });
  };

/** One after another. */
export async function create(
  api: ReturnType<typeof clientOf>,
  objects: { apiVersion: string; kind: string; metadata: object }[],
) {
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object;
    const group = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
    const within = 'namespace' in metadata ? `/namespaces/${String(metadata.namespace)}` : '';
    await api('POST', `${group}${within}/${kind.toLowerCase().replace(/s$/, 'se')}s`, object);
  }
}

/** etcd, the API server, the scheduler and the controllers of workloads. `env` aims kubectl at them. */
export async function startControlPlane({ withControllers = true } = {}) {
  const namespace = await openNamespace();
  const folder = mkdtempSync(join(tmpdir(), 'quorate-kubernetes-'));
  const env = { HOME: folder, KUBECONFIG: join(folder, 'kubeconfig') };
  const api = Object.assign(clientOf(join(folder, 'api.sock')), { restartDeciders });
  let log = '';

  function serve(program: string, flags: string) {
    const child = namespace.start(requireTool(program), flags.split(/\s+/), { cwd: folder, env });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log = (log + chunk).slice(-4000)));
    return child;
  }
  let deciders: ChildProcess[] = [];
  function startDeciders() {
    const alone =
      '--kubeconfig=kubeconfig --leader-elect=false --secure-port=0 --kube-api-qps=100000 --kube-api-burst=100000';
    deciders = [
      serve('kube-scheduler', alone),
      ...(withControllers ? [serve('kube-controller-manager', `${alone} --controllers=${CONTROLLERS}`)] : []),
    ];
  }
  /** The scheduler and the controllers see all that `change` does at once. */
  async function atOnce<Result>(change: () => Promise<Result>) {
    await Promise.all(deciders.filter((child) => child.kill('SIGKILL')).map((child) => once(child, 'exit')));
    const result = await change();
    startDeciders();
    return result;
  }
  /** For when nothing moves. They read everything afresh, and one that has exited is back. */
  async function restartDeciders() {
    const exits = deciders.map(({ exitCode, signalCode }) => exitCode ?? signalCode ?? 'running');
    console.warn(`Restarting the scheduler and the controllers (${exits.join(', ')}).\n${log}`);
    await atOnce(() => Promise.resolve());
  }
  async function stop() {
    await namespace.close();
    rmSync(folder, { recursive: true, force: true });
  }
  async function kubectl(...args: string[]) {
    const { status, stdout, stderr } = await namespace.run(requireTool('kubectl'), args, { cwd: folder, env });
    if (status !== 0) throw new Error(`kubectl ${args.join(' ')}: ${stderr}`);
    return stdout;
  }

  try {
    writeCredentials(folder);
    serve('etcd', `--data-dir=etcd --unsafe-no-fsync --listen-client-urls=${ETCD} --advertise-client-urls=${ETCD}`);
    serve(
      'kube-apiserver',
      `--etcd-servers=${ETCD} --cert-dir=. --token-auth-file=tokens.csv --authorization-mode=AlwaysAllow
       --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none
       --service-cluster-ip-range=10.96.0.0/16 --service-account-issuer=https://127.0.0.1:6443
       --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key
       --disable-admission-plugins=ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection`,
    );
    await eventually(() => kubectl('get', '--raw', '/readyz'), 180_000);
    startDeciders();
    serve('kubectl', 'proxy --unix-socket=api.sock');
    await eventually(() => api('GET', '/api/v1/namespaces/default'), 60_000);
  } catch (error) {
    await stop();
    throw new Error(`The control plane did not start.\n${log}`, { cause: error });
  }
  return { namespace, folder, env, api, kubectl, atOnce, stop };
}
