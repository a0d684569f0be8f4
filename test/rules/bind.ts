import { getEvents, getPods, logsOf, onNode } from '../support/kubectl.js';
import { landed } from '../support/scenes.js';
import { AFTER, type Family } from './cases.js';

const POD = 'rke2-ingress-nginx-controller-x8m5c';
const SIBLINGS = ['rke2-ingress-nginx-controller-5nhz2', 'rke2-ingress-nginx-controller-8wq4d'];
const SUBJECTS = [`Pod/kube-system/${POD}`, 'Node/w-1'];
const CRASHING = '0/1 | CrashLoopBackOff | 9 (2m ago)';
const READY = '1/1 | Running | 0';
const NGINX = 'F1118 09:58:02.114530       7 main.go:64] port 80 is already in use. Please check the flag --http-port';

export const ingressPods = (own = CRASHING, siblings = READY): string =>
  getPods(
    `kube-system | ${POD} | ${own} | 31m | w-1`,
    `kube-system | ${SIBLINGS[0]} | ${siblings} | 35m | cp-1`,
    `kube-system | ${SIBLINGS[1]} | ${siblings} | 28m | w-2`,
  );
export const bindError = (name = POD, error = NGINX): string => logsOf(`kube-system/${name}`, 'controller', error);

const everyPodFails = landed(ingressPods(CRASHING, CRASHING), ...[POD, ...SIBLINGS].map((name) => bindError(name)));
const rival = onNode(
  'w-1',
  'ss -ltnp',
  'State    Recv-Q   Send-Q     Local Address:Port      Peer Address:Port   Process',
  'LISTEN   0        511              0.0.0.0:80             0.0.0.0:*       users:(("apache2",pid=812,fd=4))',
);
const NO_LOG = { 'a crashing pod, but neither its log nor events': { files: landed(ingressPods()) } };

export const bind: Family = {
  'bind/stale': {
    hits: {
      'one pod of three cannot bind': {
        files: landed(ingressPods(), bindError()),
        options: AFTER,
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: 'port 80 is already in use',
        says: [new RegExp(`delete pod .*${POD}`)],
        neverSays: /kubectl.* delete (ds|daemonset)/,
        replaces: ['workload/pod-failing', 'bind/conflict', 'bind/cleared'],
      },
      "in Go's wording": {
        files: landed(
          ingressPods(),
          bindError(POD, 'error opening listener: listen tcp :443: bind: address already in use'),
        ),
        options: AFTER,
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: 'address already in use',
        says: [/443/],
      },
    },
    misses: {
      'every sibling fails too': { files: everyPodFails },
      'a rival holds the port': { files: landed(ingressPods(), bindError(), rival) },
      'the pod crashes for another reason': {
        files: landed(
          ingressPods(),
          bindError(POD, 'F1118 09:58:02.114530       7 main.go:64] invalid flag'),
          getEvents(),
        ),
      },
    },
    missing: NO_LOG,
  },

  'bind/conflict': {
    hits: {
      'every sibling fails': {
        files: everyPodFails,
        options: AFTER,
        severity: 'blocker',
        subjects: [...SUBJECTS, ...SIBLINGS.map((name) => `Pod/kube-system/${name}`), 'Node/cp-1', 'Node/w-2'],
        cites: 'port 80 is already in use',
        neverSays: /kubectl.* delete pod/,
        replaces: ['workload/pod-failing'],
      },
      'a rival holds the port': {
        files: landed(ingressPods(), bindError(), rival),
        options: AFTER,
        severity: 'blocker',
        subjects: SUBJECTS,
        cites: /port 80 is already in use|apache2/,
        says: [/apache2/],
      },
    },
    misses: {
      'the siblings are Ready': { files: landed(ingressPods(), bindError()) },
      'the listener is on another port': { files: landed(ingressPods(), bindError(), rival.replace(':80  ', ':8080')) },
      'the listener is on another node': { files: landed(ingressPods(), bindError(), rival.replace('w-1', 'w-2')) },
    },
    missing: NO_LOG,
  },

  'bind/cleared': {
    hits: {
      'the pod is Ready now': {
        files: landed(bindError(), ingressPods('1/1 | Running | 3 (20m ago)')),
        severity: 'info',
        subjects: SUBJECTS,
        cites: 'port 80 is already in use',
        replaces: ['bind/stale', 'bind/conflict'],
      },
      'the pod was replaced': {
        files: landed(ingressPods(), bindError(), ingressPods(READY).replace('x8m5c', 'tl6kp')),
        severity: 'info',
        subjects: [`Pod/kube-system/${POD}`],
        cites: 'port 80 is already in use',
        replaces: ['bind/stale', 'bind/conflict'],
      },
    },
    misses: { 'the pod still crashes': { files: landed(bindError(), ingressPods()) } },
    missing: { ...NO_LOG, 'the log, but no pods': { files: landed(bindError()), reason: false } },
  },
};
