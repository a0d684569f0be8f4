import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { ProgressState, Verdict } from '../../src/index.js';
import { type Files, findingsOf, type JudgeOptions, judge, statusOf } from '../support/capture.js';
import {
  allOn,
  getDeployments,
  getNamespaces,
  getNodes,
  getPods,
  minutesAgo,
  NEW,
  OLD,
  terminal,
} from '../support/kubectl.js';
import { rancherCluster, upgradePodName, yaml, yamlList } from '../support/objects.js';
import { applyRow, COREDNS, landed, rollout, UPGRADE_LOG } from '../support/scenes.js';
import { CRASHING_WEB, deployments, notYetUpgraded, pods, UPGRADED, upgraded, WEB } from './healthy.js';

const AFTER = { target: NEW };
const BEFORE = { target: NEW, phase: 'pre' } as const;
const withW2 = (status: string, version = NEW) => ({ 'nodes.txt': getNodes(allOn(version), { 'w-2': status }) });
const CORDONED = withW2('Ready,SchedulingDisabled');

describe('progress', () => {
  test.each<[ProgressState, string, Files, JudgeOptions?]>([
    ['planned', 'the phase is pre', notYetUpgraded(), BEFORE],
    ['none-seen', 'nothing shows an upgrade', landed(getPods(COREDNS))],
    ['none-seen', 'Rancher wants what runs', { ...landed(), 'cluster.yaml': yamlList(rancherCluster(NEW, NEW)) }],
    [
      'none-seen',
      "only Rancher's system agent was upgraded",
      landed(getPods(applyRow('Completed', '5m', upgradePodName('system-agent-upgrader', 'w-1', 'v0.3.13')))),
    ],
    ['under-way', 'a node began its turn three minutes ago', rollout(3)],
    ['stalled', 'the last turn began 40 minutes ago', rollout(40)],
    ['stalled', 'a recent attempt is stuck', rollout(12)],
    ['stalled', 'a recent attempt failed', rollout(3, { status: 'Error', commands: [UPGRADE_LOG.readOnly] })],
    ['stalled', 'a node remains, and nothing has it to do', terminal(getNodes({ ...allOn(NEW), 'w-2': OLD })), AFTER],
    ['landed', 'every node runs the given target', landed(), AFTER],
    ['landed', "every node runs the Plans' version", upgraded({ 'cluster.yaml': undefined })],
    ['unknown', 'nodes were not captured', upgraded({ 'nodes.txt': undefined }), AFTER],
    [
      'unknown',
      'the listing of nodes is filtered',
      { 'nodes.txt': UPGRADED['nodes.txt'].replace('nodes', 'nodes -l pool=general') },
      AFTER,
    ],
    ['unknown', 'there is no target', landed(), { phase: 'post' }],
  ])('is %s when %s', async (state, _, files, options = undefined) => {
    expect((await judge(files, options)).progress.state).toBe(state);
  });

  test("gives the nodes done, whose turn it is, and the last step's time", async () => {
    expect((await judge(rollout(3))).progress).toEqual({
      state: 'under-way',
      nodesDone: 1,
      nodes: 3,
      current: ['w-1'],
      lastStepAt: minutesAgo(3),
    });
  });
});

describe('the verdict', () => {
  test.each<[Verdict, string, Files, JudgeOptions?]>([
    ['rejected', 'a blocker stands', upgraded(withW2('NotReady')), AFTER],
    ['rejected', 'a blocker stands in a thin capture', withW2('NotReady'), AFTER],
    ['rejected', 'a blocker stands, and no upgrade is seen', withW2('NotReady')],
    ['rejected', 'a blocker stands before the upgrade', notYetUpgraded(withW2('NotReady', OLD)), BEFORE],
    [
      'rejected',
      'the platform fails away from the rollout',
      rollout(3, { pods: ['kube-system | rke2-canal-tl6kp | 0/2 | CrashLoopBackOff | 9 (2m ago) | 31m | w-2'] }),
    ],
    ['rejected', 'the rollout has stalled', rollout(40)],
    ['in-progress', 'the rollout moves', rollout(3)],
    [
      'no-upgrade-seen',
      'only an application fails',
      landed(getDeployments('shop | web | 0/1 | 1 | 0 | 90d'), getPods(COREDNS, CRASHING_WEB)),
    ],
    ['incomplete', 'a check is unknown', upgraded({ 'events.txt': undefined }), AFTER],
    ['incomplete', 'one check is unknown and another fails', upgraded({ ...CORDONED, 'events.txt': undefined }), AFTER],
    ['incomplete', 'outside evidence is missing, strictly', upgraded(), { ...AFTER, strict: true }],
    ['follow-up', 'a node is left cordoned', upgraded(CORDONED), AFTER],
    ['follow-up', 'a dead upgrade pod is left', upgraded({ 'pods.txt': pods(WEB, applyRow('Unknown', '42m')) }), AFTER],
    ['follow-up', 'a check on outside evidence fails', upgraded(), { ...AFTER, next: '1.35' }],
    ['accepted', 'only outside evidence is missing', upgraded(), AFTER],
    ['accepted', 'the target is inferred', upgraded()],
    ['ready', 'nothing stands in the way', notYetUpgraded(), BEFORE],
  ])('is %s when %s', async (verdict, _, files, options = undefined) => {
    expect((await judge(files, options)).verdict).toBe(verdict);
  });

  test('carries its exceptions in the headline', async () => {
    expect((await judge(upgraded(), AFTER)).headline).toBe('accepted; 3 not verified');
  });
});

describe('a waiver', () => {
  async function waiving(rule: string, subject: string): Promise<JudgeOptions> {
    const folder = await mkdtemp(join(tmpdir(), 'inquest-waivers-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const waivers = join(folder, 'waivers.yaml');
    await writeFile(
      waivers,
      yaml({
        waivers: [
          {
            rule,
            subjects: [subject],
            reason: 'Its disk is being replaced.',
            owner: 'platform',
            expires: '2025-12-01',
          },
        ],
      }),
    );
    return { ...AFTER, waivers };
  }

  test('keeps the finding, lifts the verdict, and never makes a pass', async () => {
    const report = await judge(upgraded(withW2('NotReady')), await waiving('node/not-ready', 'Node/w-2'));
    expect(findingsOf(report, 'node/not-ready')).toMatchObject([{ waived: { reason: 'Its disk is being replaced.' } }]);
    expect(statusOf(report, 'nodes-ready')).toBe('waived');
    expect(report.headline).toBe('accepted; 3 not verified, 1 waived');
  });

  test('does not cover a second node', async () => {
    const files = upgraded({ 'nodes.txt': getNodes(allOn(NEW), { 'w-1': 'NotReady', 'w-2': 'NotReady' }) });
    const report = await judge(files, await waiving('node/not-ready', 'Node/w-2'));
    expect([report.verdict, statusOf(report, 'nodes-ready')]).toEqual(['rejected', 'fail']);
  });

  test('does not make up for a filtered listing', async () => {
    const files = upgraded({ 'deployments.txt': deployments('0/1 | 1 | 0').replace('-A', '-A -l team=shop') });
    const report = await judge(files, {
      ...(await waiving('workload/not-ready', 'Deployment/shop/web')),
      beforeFiles: notYetUpgraded(),
    });
    expect(report.verdict).toBe('incomplete');
  });
});

describe('what to capture next', () => {
  const settledBy = async (files: Files, check: string) =>
    (await judge(files, AFTER)).captureNext
      .filter(({ settles }) => settles.includes(check))
      .map(({ command, where }) => `${where}: ${command}`);

  test.each([
    ['nodes.txt', 'nodes-ready', /^cluster: kubectl get nodes/],
    ['pods.txt', 'stale-pods-cleaned', /^cluster: kubectl get pods -A/],
    ['daemonsets.txt', 'workloads-ready', /^cluster: kubectl get deploy,ds,sts -A/],
    ['events.txt', 'no-event-blockers', /^cluster: kubectl get events -A/],
    ['plans.yaml', 'plans-complete', /^cluster: kubectl get plans\S* -A/],
  ])('without %s, one command settles %s', async (file, check, command) => {
    expect(await settledBy(upgraded({ [file]: undefined }), check)).toEqual([expect.stringMatching(command)]);
  });

  test('asks for the check of a snapshot, never for the file', async () => {
    expect(await settledBy(upgraded(), 'backup-verified')).toEqual([
      expect.stringMatching(/^node: inquest capture-script/),
    ]);
  });

  test.each([
    ['thin', terminal(getNamespaces('cattle-fleet-system', 'cattle-system', 'system-upgrade'))],
    ['full', upgraded()],
  ])('covers exactly the unknown checks of a %s capture, each command once', async (_, files) => {
    const { acceptance, captureNext } = await judge(files, { ...AFTER, next: 'none' });
    const unknown = acceptance.filter(({ status }) => status === 'unknown').map(({ id }) => id);
    const commands = captureNext.map(({ command }) => command);
    expect(new Set(captureNext.flatMap(({ settles }) => settles))).toEqual(new Set(unknown));
    expect(commands).toEqual([...new Set(commands)]);
  });
});

test('a Kubespray cluster is not sent to Rancher or Fleet, unless it shows traces of them', async () => {
  const files = {
    'nodes.txt': 'NAME   STATUS   ROLES           AGE   VERSION\ncp-1   Ready    control-plane   90d   v1.30.4\n',
    'run.log': 'TASK [Gathering Facts] ************\nok: [cp-1]\n',
  };
  const asked = async (more) =>
    (await judge({ ...files, ...more })).captureNext.map(({ command }) => command).join('\n');
  expect(await asked({})).not.toContain('cattle.io');
  const pods =
    'NAMESPACE       NAME                                    READY   STATUS    RESTARTS   AGE\ncattle-system   cattle-cluster-agent-7c9d6b58f4-r2x7m   1/1     Running   0          9d\n';
  expect(await asked({ 'pods.txt': pods })).toContain('clusters.management.cattle.io');
});
