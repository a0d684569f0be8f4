import { describe, expect, test } from 'vitest';
import type { Finding, Report } from '../../src/index.js';
import { type Files, findingsOf, judge } from '../support/capture.js';
import {
  allOn,
  getDaemonSets,
  getEvents,
  getNodes,
  getPlans,
  getPods,
  helmList,
  NEW,
  OLD,
  terminal,
} from '../support/kubectl.js';
import { agentPlan, serverPlan, yamlList } from '../support/objects.js';
import { applyRow, landed, UPGRADE_LOG } from '../support/scenes.js';
import { bindError, ingressPods } from './bind.js';
import { REFUSED_DRAIN } from './blocker.js';
import { AFTER } from './cases.js';
import { FAILED_KUBEADM_TASK } from './kubespray.js';
import { ETCD_DOWN, expiryListing, kubeletLoop, NO_CRI, serviceStatus } from './node.js';

type Link = [cause: string, symptom: string, files: Files];

function causesOf(report: Report, { causedBy }: Finding): Finding[] {
  return report.findings
    .filter(({ id }) => causedBy.includes(id))
    .flatMap((cause) => [cause, ...causesOf(report, cause)]);
}

const notReady = (node: string) => terminal(getNodes(allOn(NEW), { [node]: 'NotReady' }));
const failedPod = (cordoned: string) =>
  terminal(
    getNodes({ ...allOn(NEW), 'w-1': OLD }, { [cordoned]: 'Ready,SchedulingDisabled' }),
    getPods(applyRow('Error', '42m')),
    UPGRADE_LOG.readOnly,
  );
const bindFailure = (daemonSet: string) =>
  landed(ingressPods(), bindError(), getDaemonSets(`kube-system | ${daemonSet} | 3 | 3 | 2 | 3 | 2 | <none> | 90d`));
const noSandbox = (crashing: string, node: string) =>
  landed(
    getPods(
      `kube-system | ${crashing} | 0/2 | CrashLoopBackOff | 9 (2m ago) | 24m | ${node}`,
      'shop | web-7d9c8b6f5-zzk2p | 0/1 | ContainerCreating | 0 | 24m | w-1',
    ),
    getEvents(
      'shop | 35s | Warning | FailedCreatePodSandBox | pod/web-7d9c8b6f5-zzk2p | Failed to create pod sandbox: plugin type="calico" failed (add): connection is unauthorized',
    ),
  );
const failedInstall = (chart: string) =>
  landed(
    getPods(`kube-system | helm-install-${chart}-9x2lw | 0/1 | CrashLoopBackOff | 11 (1m ago) | 35m | cp-1`),
    helmList('rke2-canal | kube-system | failed | rke2-canal-v3.30.2 | v3.30.2'),
  );

test.each<Link>([
  ['runtime/cri-unavailable', 'node/not-ready', { ...notReady('w-1'), 'kubelet.log': NO_CRI }],
  ['node/service-failed', 'node/not-ready', { ...notReady('w-1'), 'journal.txt': kubeletLoop() }],
  [
    'node/service-not-started',
    'node/not-ready',
    { ...notReady('w-1'), 'w-1.txt': serviceStatus('activating (start)') },
  ],
  ['workload/pod-failing', 'blocker/sandbox', noSandbox('rke2-canal-4mz8q', 'w-1')],
  ['blocker/pdb', 'upgrade-pod/stuck', REFUSED_DRAIN],
  ['upgrade-pod/failed', 'node/cordoned', failedPod('w-1')],
  [
    'upgrade-pod/restart-pending',
    'node/off-target',
    terminal(getNodes({ ...allOn(NEW), 'w-1': OLD }), getPods(applyRow('Completed', '42m')), UPGRADE_LOG.noOp),
  ],
  ['bind/stale', 'workload/not-ready', bindFailure('rke2-ingress-nginx-controller')],
  ['cert/expired', 'etcd/unhealthy', { 'cp-1.txt': expiryListing('Nov 06, 2025', '<invalid>') + ETCD_DOWN }],
  ['runtime/cri-unavailable', 'kubeadm/upgrade-failed', FAILED_KUBEADM_TASK],
  ['kubeadm/upgrade-failed', 'kubespray/task-failed', FAILED_KUBEADM_TASK],
  ['workload/pod-failing', 'helm/release-not-deployed', failedInstall('rke2-canal')],
])('%s causes %s, and comes before it', async (cause, symptom, files) => {
  const report = await judge(files, AFTER);
  const rules = report.findings.map(({ rule }) => rule);
  const causes = findingsOf(report, symptom).flatMap((finding) => causesOf(report, finding));
  expect(causes.map(({ rule }) => rule)).toContain(cause);
  expect(rules.indexOf(cause)).toBeLessThan(rules.indexOf(symptom));
});

test.each<Link>([
  ['node/service-failed', 'node/not-ready', { ...notReady('w-2'), 'journal.txt': kubeletLoop('09:59') }],
  ['upgrade-pod/failed', 'node/cordoned', failedPod('w-2')],
  ['workload/pod-failing', 'blocker/sandbox', noSandbox('rke2-canal-4mz8q', 'w-2')],
  ['workload/pod-failing', 'blocker/sandbox', noSandbox('node-exporter-4mz8q', 'w-1')],
  ['bind/stale', 'workload/not-ready', bindFailure('rke2-canal')],
  ['workload/pod-failing', 'helm/release-not-deployed', failedInstall('rke2-canal-crd')],
])('%s does not cause %s when they share no node, pod or owner', async (cause, symptom, files) => {
  const report = await judge(files, AFTER);
  expect(findingsOf(report, cause)).toHaveLength(1);
  expect(findingsOf(report, symptom).map(({ causedBy }) => causedBy)).toEqual([[]]);
});

test.each([
  ['w-1', 1],
  ['w-2', 0],
])('with no target, a failed service on w-1 and %s behind give mixed versions %i causes', async (behind, causes) => {
  const nodes = terminal(getNodes({ ...allOn(NEW), [behind]: OLD }, { 'w-1': 'NotReady' }));
  const report = await judge({ ...nodes, 'journal.txt': kubeletLoop() });
  expect(findingsOf(report, 'skew/mixed-node-versions')[0].causedBy).toHaveLength(causes);
});

describe('a control plane that stopped halfway', () => {
  const halfway = (worker: string) => ({
    ...terminal(
      getNodes({ 'cp-1': NEW, 'cp-2': OLD, 'w-1': worker, 'w-2': OLD }, { 'cp-2': 'NotReady,SchedulingDisabled' }),
      getPlans(
        ...['agent', 'server'].map(
          (role) => `system-upgrade | ${role}-plan | rancher/rke2-upgrade |  | ${NEW} | False | `,
        ),
      ),
    ),
    'journal.txt': kubeletLoop().replaceAll(' w-1 ', ' cp-2 '),
  });
  const rootsOf = ({ findings }: Report) =>
    findings.filter(({ causedBy }) => causedBy.length === 0).map(({ rule }) => rule);

  test('has one root, which the waiting workers and the server that is ahead lead to', async () => {
    expect(rootsOf(await judge(halfway(OLD), AFTER))).toEqual(['node/service-failed']);
  });

  test('does not explain workers that went ahead of it', async () => {
    expect(rootsOf(await judge(halfway(NEW), AFTER))).toEqual(
      expect.arrayContaining(['plan/incomplete', 'skew/kubelet-newer-than-apiserver']),
    );
  });

  test.each([
    ['waits for', undefined, 1],
    ['does not wait for', { prepare: undefined }, 0],
  ])('a worker Plan that %s the servers says so by its spec', async (_, spec, causes) => {
    const plans = [serverPlan(NEW, { applying: ['cp-1'] }), agentPlan(NEW, { applying: ['w-1'], spec })];
    const report = await judge({ ...terminal(getNodes(allOn(OLD))), 'plans.yaml': yamlList(...plans) }, AFTER);
    const workers = findingsOf(report, 'plan/incomplete').find(({ subjects }) => subjects[0].endsWith('agent-plan'));
    expect(causesOf(report, workers).filter(({ rule }) => rule === 'plan/incomplete')).toHaveLength(causes);
  });
});
