import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/index.js';
import { judgeTexts } from '../helpers/in-memory.js';
import { judge } from '../support/capture.js';

describe('the troubled sample', async () => {
  const report = await analyze('sample-bundles/troubled/bundle', { before: ['sample-bundles/troubled/before'] });

  test("has each node's steps in order, and the length of its turn and of the upgrade", () => {
    const times = report.timeline.map(({ time }) => time);
    expect(times).toEqual([...times].sort());
    expect(report.timeline.filter(({ node }) => node === 'cp-1').map(({ kind }) => kind)).toEqual([
      'turn',
      'cordon',
      'swap',
      'restart',
      'ready',
      'done',
      'uncordon',
    ]);
    for (const { turn } of report.nodes) expect(turn.seconds).toBeGreaterThan(60);
    expect(report.upgrade).toMatchObject({ approximate: true, seconds: expect.closeTo(840, -2.3) });
  });

  test('says what the upgrade pods did to their host', () => {
    expect(report.hostChanges).toMatchObject([
      { node: 'cp-1', path: '/usr/local/bin/rke2', outcome: 'already in place', restartSignalled: false },
      {
        node: 'cp-1',
        path: '/usr/local/bin/rke2',
        outcome: 'replaced',
        restartSignalled: true,
        oldChecksum: expect.stringMatching(/^\w{64}$/),
      },
    ]);
  });

  test('shows which owners disagree', () => {
    expect(report.owners.filter(({ agrees }) => !agrees).map(({ owner }) => owner)).toEqual([
      'Plan system-upgrade/agent-plan',
      'Plan system-upgrade/server-plan',
      'Git',
    ]);
  });
});

const pods = (...rows) =>
  `NAMESPACE   NAME   READY   STATUS   RESTARTS   AGE\n${rows.map((row) => `shop   ${row}   0   3d\n`).join('')}`;
const claims = (...rows) =>
  `NAMESPACE   NAME   STATUS   VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE\n${rows.map((row) => `shop   ${row}   pv-1   1Gi   RWO   local   9d\n`).join('')}`;
const NODES = 'NAME   STATUS   ROLES   AGE   VERSION\ncp-1   Ready   control-plane   90d   v1.34.1\n';

test('changes are told by object, with pods matched by their owner', async () => {
  const [up, down] = ['1/1   Running', '0/1   CrashLoopBackOff'];
  const beforeFiles = {
    'nodes.txt': NODES.replace('34', '33'),
    'pvc.txt': claims('a   Bound', 'b   Bound'),
    'pods.txt': pods(
      `api-7c9d6b58f4-r2x7m   ${up}`,
      `cart-7c9d6b58f4-r2x7m   ${down}`,
      `mail-7c9d6b58f4-r2x7m   ${down}`,
    ),
  };
  const files = {
    'nodes.txt': NODES,
    'pvc.txt': claims('a   Lost'),
    'pods.txt': pods(
      `api-6f8b74d9c5-q9s2f   ${down}`,
      `cart-6f8b74d9c5-q9s2f   ${up}`,
      `mail-6f8b74d9c5-q9s2f   ${down}`,
    ),
  };
  const { changes } = await judge(files, { beforeFiles });
  expect(
    changes.map(({ subject, change, after }) => `${subject} ${change}${change === 'changed' ? ` to ${after}` : ''}`),
  ).toEqual([
    'Workload/shop/api broke',
    'Workload/shop/cart recovered',
    'Workload/shop/mail already-failing',
    'Node/cp-1 changed to v1.34.1',
    'PersistentVolumeClaim/shop/a changed to Lost',
    'PersistentVolumeClaim/shop/b vanished',
  ]);
});

test('what was not captured the second time has not vanished', async () => {
  expect(
    (await judge({ 'nodes.txt': NODES }, { beforeFiles: { 'nodes.txt': NODES, 'pvc.txt': claims('a   Bound') } }))
      .changes,
  ).toEqual([]);
});

test('events that miss the upgrade say so', () => {
  const events =
    'NAMESPACE   LAST SEEN   TYPE   REASON   OBJECT   MESSAGE\nshop   20m   Normal   Pulled   pod/a   Image is present\n';
  const { periods } = judgeTexts({ 't.txt': `Tue Jul 14 10:30:00 UTC 2026\n${NODES}${events}` }, { target: '1.34' });
  expect(periods).toEqual([
    {
      source: 'Events',
      from: '2026-07-14T10:10:00Z',
      to: '2026-07-14T10:30:00Z',
      approximate: true,
      gap: "Does not show every upgraded node's turn.",
    },
  ]);
});

test('a thousand failing workloads make a short report that names them all', () => {
  const { findings } = judgeTexts({
    'pods.txt': pods(...Array.from({ length: 1000 }, (_, i) => `app${i}-7c9d6b58f4-r2x7m   0/1   CrashLoopBackOff`)),
  });
  expect(findings.length).toBeLessThan(8);
  expect(new Set(findings.flatMap(({ subjects }) => subjects)).size).toBe(1000);
});
