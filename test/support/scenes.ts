// Pieces of captures that the tests of several rules and checks share.
import { createHash } from 'node:crypto';
import type { Files } from './capture.js';
import { allOn, getNodes, getPods, logsOf, minutesAgo, NEW, OLD, onNode, ran, table, terminal } from './kubectl.js';
import { agentPlan, serverPlan, upgradedNode, upgradePodName, yamlList } from './objects.js';

export const COREDNS = 'kube-system | rke2-coredns-rke2-coredns-6f8b74d9c5-4jbvn | 1/1 | Running | 0 | 95m | cp-1';
export const CONTROLLER =
  'system-upgrade | system-upgrade-controller-6898cfd764-m2h7n | 1/1 | Running | 0 | 40d | cp-1';

/** The pod that takes w-1 to the new version. */
export const APPLY_W1 = upgradePodName('agent-plan', 'w-1', NEW);

export function applyRow(status: string, age: string, name = APPLY_W1): string {
  return `system-upgrade | ${name} | 0/1 | ${status} | 0 | ${age} | w-1`;
}

/** The upgrade script runs with shell tracing, which prints each message three times. */
function traced(message: string): string[] {
  return [`+ info '${message}'`, `+ echo '[INFO] ' '${message}'`, `[INFO]  ${message}`];
}

const COMPARING = [
  ...traced('rke2 binary is running with pid 1094'),
  '+ RKE2_BIN_PATH=/usr/local/bin/rke2',
  '+ FULL_BIN_PATH=/host/usr/local/bin/rke2',
  ...traced('Comparing old and new binaries'),
];
const DEPLOYING = [
  ...COMPARING,
  '+ BIN_COUNT=2',
  ...traced('Deploying new rke2 binary to /usr/local/bin/rke2'),
  '+ cp /opt/rke2 /host/usr/local/bin/rke2',
];
const upgradeLog = (...log: string[]): string => logsOf(`system-upgrade/${APPLY_W1}`, 'upgrade', ...log);

export const UPGRADE_LOG = {
  comparing: upgradeLog(...COMPARING),
  replaced: upgradeLog(...DEPLOYING, ...traced('rke2 binary has been replaced successfully'), '+ kill -SIGTERM 1094'),
  noOp: upgradeLog(...COMPARING, '+ BIN_COUNT=1', ...traced('Binary already been replaced'), '+ exit 0'),
  readOnly: upgradeLog(...DEPLOYING, "cp: can't create '/host/usr/local/bin/rke2': Read-only file system"),
};

export const EVICTION_REFUSED =
  'error when evicting pods/"ledger-0" -n "billing" (will retry after 5s): Cannot evict pod as it would violate the pod\'s disruption budget.';

/** cp-1 is done, w-1 is cordoned for a turn that began `minutes` ago, and w-2 waits. */
export function rollout(
  minutes: number,
  { status = 'Init:1/2', pods = [] as string[], commands = [] as string[] } = {},
): Files {
  const at = minutesAgo(minutes);
  return {
    ...terminal(getPods(COREDNS, CONTROLLER, applyRow(status, `${minutes}m`), ...pods), ...commands),
    'nodes.yaml': yamlList(
      upgradedNode('cp-1', NEW),
      upgradedNode('w-1', OLD, { cordoned: true }),
      upgradedNode('w-2', OLD),
    ),
    'plans.yaml': yamlList(
      serverPlan(NEW, { at }),
      agentPlan(NEW, { applying: ['w-1'], at, spec: { drain: { force: true } } }),
    ),
  };
}

/** The commands, after a listing of three Ready nodes on the new version. */
export function landed(...commands: string[]): { 'terminal.txt': string } {
  return terminal(getNodes(allOn(NEW)), ...commands);
}

const DATA = '/var/lib/rancher/rke2/data';
export const OLD_DIRECTORY = `${DATA}/v1.32.8-rke2r1-f1069eab26f5`;
export const NEW_DIRECTORY = `${DATA}/v1.33.5-rke2r1-92d65fe6626c`;
export const SANDBOX = '2cca7d90b1ce94e42be1fb26b2d8eab76ad5624e250f5126a014d6d4d3c5092c';
export const OTHER_SANDBOX = '51cb76456d69c93a281ff5a4836a3ec4e850f05896381c314f939d6f1295a30d';

/** A node's processes: the shim of `SANDBOX` runs from `directory`, and another from the new one. */
export function processes(node: string, directory: string, command = 'ps -ef'): string {
  const shim = (pid: number, from: string, id: string): string =>
    `root        ${pid}       1  0 08:14 ?        00:00:03 ${from}/bin/containerd-shim-runc-v2 -namespace k8s.io -id ${id} -address /run/k3s/containerd/containerd.sock`;
  return onNode(
    node,
    command,
    'UID          PID    PPID  C STIME TTY          TIME CMD',
    'root           1       0  0 Aug11 ?        00:04:12 /sbin/init',
    shim(2291, directory, SANDBOX),
    shim(7712, NEW_DIRECTORY, OTHER_SANDBOX),
  );
}

const BOOT_IDS = {
  same: '3e9a61c4-07bd-4f52-a8d3-5c1b92e7f046',
  changed: '0fa83c57-2d9e-4b16-97e4-6d5c08b3f1a2',
};

/** w-1's boot id, an order to reboot, and the boot id again. */
export function reboot(outcome: keyof typeof BOOT_IDS): string {
  const bootId = (id: string): string =>
    ran(
      'kubectl get nodes -o custom-columns=NAME:.metadata.name,BOOT-ID:.status.nodeInfo.bootID',
      table('NAME | BOOT-ID', `w-1 | ${id}`),
    );
  return bootId(BOOT_IDS.same) + ran('ssh w-1 sudo systemctl reboot') + bootId(BOOT_IDS[outcome]);
}

export const SNAPSHOT_NAME = 'on-demand-cp-1-1763456400';

/** A bolt database's magic, version and page size, followed by the SHA-256 that `etcdctl snapshot save` appends. */
export function etcdSnapshot(): Buffer {
  const database = Buffer.alloc(4 * 4096);
  database.writeUInt32LE(0xed0cdaed, 16);
  database.writeUInt32LE(2, 20);
  database.writeUInt32LE(4096, 24);
  return Buffer.concat([database, createHash('sha256').update(database).digest()]);
}
