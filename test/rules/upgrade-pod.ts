import { allOn, getEvents, getJobs, getNodes, getPods, lines, logsOf, NEW, OLD, terminal } from '../support/kubectl.js';
import { upgradeJobName, upgradePodName } from '../support/objects.js';
import { APPLY_W1, applyRow, EVICTION_REFUSED, landed, rollout, UPGRADE_LOG } from '../support/scenes.js';
import { AFTER, type Family, ONLY_NODES } from './cases.js';

const POD = `Pod/system-upgrade/${APPLY_W1}`;
const SUBJECTS = [POD, 'Node/w-1'];
const JOB = upgradeJobName('agent-plan', 'w-1', NEW);
const lagging = (...commands: string[]) => terminal(getNodes({ ...allOn(NEW), 'w-1': OLD }), ...commands);
const dead = (status: string) => getPods(applyRow(status, '42m'));

const CHECKSUMS = lines(
  '+ sha256sum /opt/rke2 /host/usr/local/bin/rke2',
  `${'9c1f04e7'.repeat(8)}  /opt/rke2`,
  `${'4b7a22d0'.repeat(8)}  /host/usr/local/bin/rke2`,
);
const REFUSED = upgradePodName('agent-plan', 'w-1', 'v1.30.8+k3s1');
const describePending = (reason: string) =>
  lines(
    `Name:             ${APPLY_W1}`,
    'Namespace:        system-upgrade',
    'Node:             <none>',
    'Labels:           upgrade.cattle.io/node=w-1',
    '                  upgrade.cattle.io/plan=agent-plan',
    '                  upgrade.cattle.io/version=v1.33.5-rke2r1',
    'Status:           Pending',
    `Controlled By:    Job/${JOB}`,
    'Containers:',
    '  upgrade:',
    '    Image:      rancher/rke2-upgrade:v1.33.5-rke2r1',
    'Conditions:',
    '  Type           Status',
    '  PodScheduled   False ',
    'Events:',
    '  Type     Reason            Age                   From               Message',
    '  ----     ------            ----                  ----               -------',
    `  Warning  FailedScheduling  2m50s (x10 over 48m)  default-scheduler  0/3 nodes are available: ${reason}.`,
  );

export const upgradePod: Family = {
  'upgrade-pod/stale': {
    hits: {
      'its node has gone on to a later version': {
        files: {
          ...terminal(getNodes(allOn('v1.34.2+rke2r1'))),
          'describe.txt': describePending('')
            .replace('<none>', 'w-1/10.0.0.11')
            .replace('Pending', 'Failed')
            .replace(/Conditions:.*/s, 'Events:  <none>\n'),
        },
        severity: 'warning',
        subjects: SUBJECTS,
        cites: /Status: +Failed/,
      },
      'its node runs its version': {
        files: landed(dead('Unknown')),
        options: AFTER,
        severity: 'warning',
        subjects: SUBJECTS,
        cites: 'Unknown',
        says: [new RegExp(`delete pods? .*${APPLY_W1}`)],
        replaces: ['workload/pod-failing', 'upgrade-pod/failed', 'upgrade-pod/unverified'],
      },
      'its Job completed': {
        files: terminal(
          dead('ContainerStatusUnknown'),
          getJobs(`system-upgrade | ${JOB} | Complete | 1/1 | 74s | 42m`),
        ),
        severity: 'warning',
        subjects: SUBJECTS,
        cites: 'ContainerStatusUnknown',
      },
      'a sibling completed': {
        files: terminal(
          getPods(
            applyRow('Error', '42m'),
            applyRow('Completed', '41m', upgradePodName('agent-plan', 'w-1', NEW, 'p5x7q')),
          ),
        ),
        severity: 'warning',
        subjects: SUBJECTS,
        cites: 'Error',
      },
    },
    misses: {
      'its node still runs the old version': { files: lagging(dead('Unknown')), options: AFTER },
      'the pod completed': { files: landed(dead('Completed')), options: AFTER },
      'a later listing lacks the pod': {
        files: landed(dead('Unknown'), getPods('shop | web-7c9d6b58f4-r2x7m | 1/1 | Running | 0 | 9d | w-2')),
        options: AFTER,
      },
      "the pod upgrades Rancher's system agent": {
        files: landed(getPods(applyRow('Error', '42m', upgradePodName('system-agent-upgrader', 'w-1', 'v0.3.13')))),
        options: AFTER,
      },
    },
    missing: ONLY_NODES,
  },

  'upgrade-pod/failed': {
    hits: {
      'the copy failed': {
        files: lagging(dead('Error'), UPGRADE_LOG.readOnly),
        options: AFTER,
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: /Error|Read-only/,
        says: [/Read-only file system/],
        replaces: ['workload/pod-failing', 'upgrade-pod/stale'],
      },
      'K3s refused a downgrade': {
        files: terminal(
          getNodes(allOn('v1.31.4+k3s1')),
          getPods(applyRow('Error', '15m', REFUSED)),
          logsOf(
            `system-upgrade/${REFUSED}`,
            'upgrade',
            'Error: Current k3s version v1.31.4+k3s1 (c809d4a3) is higher than k3s version v1.30.8+k3s1 (1ac20034)',
            '+ exit 1',
          ),
        ),
        severity: 'blocker',
        subjects: [`Pod/system-upgrade/${REFUSED}`, 'Node/w-1'],
        cites: 'Error',
        says: [/is higher than/],
        replaces: ['upgrade-pod/stale'],
      },
      'its Job failed': {
        files: terminal(dead('Error'), getJobs(`system-upgrade | ${JOB} | Failed | 0/1 | 42m | 42m`)),
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: /Error|Failed/,
      },
    },
    misses: {
      'the restart cost the pod its exit status': {
        files: landed(dead('Error'), UPGRADE_LOG.replaced),
        options: AFTER,
      },
    },
    missing: ONLY_NODES,
  },

  'upgrade-pod/unverified': {
    hits: {
      'neither nodes nor Jobs were captured': {
        files: terminal(dead('Unknown')),
        severity: 'warning',
        subjects: SUBJECTS,
        cites: 'Unknown',
        replaces: ['upgrade-pod/stale', 'upgrade-pod/failed', 'workload/pod-failing'],
      },
    },
    misses: { 'its node settles it': { files: landed(dead('Unknown')), options: AFTER } },
    missing: ONLY_NODES,
  },

  'upgrade-pod/stuck': {
    hits: {
      'on a taint': {
        files: {
          ...lagging(),
          'describe.txt': describePending('1 node(s) had untolerated taint {CriticalAddonsOnly: true}'),
        },
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: /Pending|untolerated taint/,
        says: [/taint/],
        replaces: ['workload/pod-failing'],
      },
      'on a drain': {
        files: rollout(40, {
          commands: [logsOf(`system-upgrade/${APPLY_W1}`, 'drain', 'evicting pod billing/ledger-0', EVICTION_REFUSED)],
        }),
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: /Init:1\/2|Cannot evict/,
        says: [/drain/],
      },
      'on a Plan that does not exist': {
        files: lagging(
          getPods(applyRow('Init:0/2', '40m')),
          logsOf(`system-upgrade/${APPLY_W1}`, 'prepare', "[INFO]  master plan server-plan doesn't exist"),
        ),
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: /Init:0\/2|doesn't exist/,
        says: [/prepare/],
      },
      'on its image': {
        files: lagging(getPods(applyRow('Init:ImagePullBackOff', '11m'))),
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: 'Init:ImagePullBackOff',
        says: [/image/],
      },
    },
    misses: {
      'it has waited for nine minutes': { files: rollout(9) },
      'it waits for a Plan that is moving': {
        files: terminal(
          getNodes({ 'cp-1': NEW, 'cp-2': OLD, 'w-1': OLD }, { 'cp-2': 'Ready,SchedulingDisabled' }),
          getPods(
            applyRow('Init:0/2', '25m'),
            `system-upgrade | ${upgradePodName('server-plan', 'cp-2', NEW)} | 1/1 | Running | 0 | 50s | cp-2`,
          ),
          getEvents('system-upgrade | 55s | Normal | JobComplete | plan/server-plan | Job completed on Node cp-1'),
          logsOf(`system-upgrade/${APPLY_W1}`, 'prepare', '[INFO]  Waiting for all control-plane nodes to be upgraded'),
        ),
        options: AFTER,
      },
    },
    missing: ONLY_NODES,
  },

  'upgrade-pod/binary-replaced': {
    hits: {
      'the log prints checksums': {
        files: landed(dead('Unknown'), UPGRADE_LOG.replaced.replace('+ BIN_COUNT', `${CHECKSUMS}+ BIN_COUNT`)),
        severity: 'info',
        subjects: SUBJECTS,
        cites: /replaced successfully|Deploying new/,
        says: [/9c1f04e7/, /4b7a22d0/],
      },
      'the log shows the swap': {
        files: landed(dead('Unknown'), UPGRADE_LOG.replaced),
        severity: 'info',
        subjects: SUBJECTS,
        cites: /replaced successfully|Deploying new/,
        says: [/\/usr\/local\/bin\/rke2/],
      },
    },
    misses: {
      'the copy failed': { files: lagging(dead('Error'), UPGRADE_LOG.readOnly) },
      'the binaries were only compared': { files: lagging(dead('Error'), UPGRADE_LOG.comparing) },
    },
    missing: { 'the pod, but not its log': { files: landed(dead('Completed')) } },
  },

  'upgrade-pod/no-op': {
    hits: {
      'the binary was in place': {
        files: landed(dead('Completed'), UPGRADE_LOG.noOp),
        severity: 'info',
        subjects: SUBJECTS,
        cites: 'Binary already been replaced',
      },
    },
    misses: { 'the binary was replaced': { files: landed(dead('Completed'), UPGRADE_LOG.replaced) } },
    missing: { 'the pod, but not its log': { files: landed(dead('Completed')) } },
  },

  'upgrade-pod/restart-pending': {
    hits: {
      'the kubelet is still the old one': {
        files: lagging(dead('Completed'), UPGRADE_LOG.noOp),
        options: AFTER,
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: /Binary already been replaced|v1\.32\.8/,
        says: [/rke2-agent/],
      },
    },
    misses: {
      'the kubelet is the new one': { files: landed(dead('Completed'), UPGRADE_LOG.noOp), options: AFTER },
      'the completed pod belongs to the hop before': {
        files: lagging(getPods(applyRow('Completed', '42m', upgradePodName('agent-plan', 'w-1', OLD)))),
        options: AFTER,
      },
    },
    missing: {
      ...ONLY_NODES,
      'the log, but no nodes': { files: terminal(dead('Completed'), UPGRADE_LOG.noOp), options: AFTER, reason: false },
    },
  },
};
