// Generates the benchmark's captures, the same bytes each time.
import { createWriteStream, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { pack } from 'tar-stream';
import { stringify } from 'yaml';

const NODES = 200;
const PODS = 6000;
const TIME = '2026-07-14T10:00:00Z';
const ERROR = 'listen tcp :8080: bind: address already in use';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const hash = (i) => (Math.imul(i + 1, 2654435761) >>> 0).toString(16).padStart(8, '0');
const condition = (type, status) => ({ lastTransitionTime: TIME, status, type });

const node = (i) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: {
    labels: { [`node-role.kubernetes.io/${i < 3 ? 'control-plane' : 'worker'}`]: 'true' },
    name: `node-${i}`,
    uid: hash(i),
  },
  spec: { podCIDR: `10.42.${i}.0/24` },
  status: {
    conditions: [condition('DiskPressure', 'False'), condition('Ready', 'True')],
    images: times(30, (j) => ({ names: [`example.com/app-${j}@sha256:${hash(j).repeat(8)}`], sizeBytes: 1e7 + j })),
    nodeInfo: { containerRuntimeVersion: 'containerd://2.1.4', kubeletVersion: 'v1.34.2+rke2r1' },
  },
});

function pod(i, isFailing) {
  const app = `app-${Math.floor(i / 6)}`;
  const image = `example.com/${app}:1.0`;
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      creationTimestamp: TIME,
      labels: { app, 'pod-template-hash': '7c9d6b58f4' },
      name: `${app}-7c9d6b58f4-r2x7${'bcdfgh'[i % 6]}`,
      namespace: `team-${Math.floor(i / 120)}`,
      ownerReferences: [{ apiVersion: 'apps/v1', controller: true, kind: 'ReplicaSet', name: `${app}-7c9d6b58f4` }],
      uid: hash(i),
    },
    spec: {
      containers: [
        {
          env: times(12, (j) => ({ name: `SETTING_${j}`, value: hash(i + j) })),
          image,
          name: 'app',
          readinessProbe: { failureThreshold: 3, httpGet: { path: '/ready', port: 8080 }, periodSeconds: 10 },
          resources: { limits: { memory: '512Mi' }, requests: { cpu: '100m', memory: '128Mi' } },
          volumeMounts: times(4, (j) => ({ mountPath: `/etc/app/${j}`, name: `config-${j}`, readOnly: true })),
        },
      ],
      nodeName: `node-${i % NODES}`,
      volumes: times(4, (j) => ({ configMap: { defaultMode: 420, name: `${app}-${j}` }, name: `config-${j}` })),
    },
    status: {
      conditions: [
        condition('Initialized', 'True'),
        condition('Ready', isFailing ? 'False' : 'True'),
        condition('PodScheduled', 'True'),
      ],
      containerStatuses: [
        {
          containerID: `containerd://${hash(i).repeat(8)}`,
          image,
          name: 'app',
          ready: !isFailing,
          restartCount: isFailing ? 9 : 0,
          state: isFailing ? { waiting: { reason: 'CrashLoopBackOff' } } : { running: { startedAt: TIME } },
        },
      ],
      phase: 'Running',
    },
  };
}

const PRINTERS = {
  yaml: (list) => stringify(list, { indentSeq: false, aliasDuplicateObjects: false }),
  json: (list) => `${JSON.stringify(list, null, 4)}\n`,
};

function writeObjects(folder, form, isFailing) {
  const items = [...times(NODES, node), ...times(PODS, (i) => pod(i, isFailing))];
  mkdirSync(folder);
  writeFileSync(join(folder, `objects.${form}`), PRINTERS[form]({ apiVersion: 'v1', items, kind: 'List' }));
}

const logLine = (i, text = `served GET /orders/${hash(i)} in ${i % 97}ms`) =>
  `2026-07-14T10:00:00.${String(i % 1e6).padStart(6, '0')}Z ${text}\n`;

async function writeLongLog(folder, text) {
  function* blocks() {
    for (let block = 0; block < 1000; block++) yield times(1000, (i) => logLine(block * 1000 + i, text)).join('');
  }
  mkdirSync(folder);
  await pipeline(Readable.from(blocks()), createWriteStream(join(folder, 'app.log')));
}

async function writeLogArchive(path) {
  const archive = pack();
  const written = pipeline(archive, createGzip({ level: 1 }), createWriteStream(path));
  const add = (name, text) => new Promise((resolve) => archive.entry({ name, mtime: new Date(TIME) }, text, resolve));
  for (let file = 0; file < 20_000; file++) {
    const last = file === 12_345 ? logLine(0, ERROR) : '';
    await add(`logs/team-${file % 50}/app-${file}/app.log`, times(380, (i) => logLine(file * 380 + i)).join('') + last);
  }
  archive.finalize();
  await written;
}

const hasAllPods = ({ inventory }) => inventory.Pod === PODS && inventory.Node === NODES;
const findings = (report, family) => report.findings.filter(({ rule }) => rule.startsWith(family));

/** `baseline` is a shell command on `$1`; `twin` names the healthy workload that this one must stay within twice of. */
export const WORKLOADS = {
  yaml: { write: (path) => writeObjects(path, 'yaml'), isRight: hasAllPods, baseline: 'yq ".items | length" "$1"/*' },
  json: { write: (path) => writeObjects(path, 'json'), isRight: hasAllPods, baseline: 'jq ".items | length" "$1"/*' },
  logs: {
    write: writeLogArchive,
    isRight: (report) => findings(report, 'bind/')[0]?.evidence[0].line === 381,
    baseline: 'command -v tar && tar -xzOf "$1" | sha256sum',
  },
  'failing-pods': {
    write: (path) => writeObjects(path, 'yaml', true),
    isRight: (report) =>
      findings(report, 'workload/')
        .flatMap(({ subjects }) => subjects)
        .filter((subject) => subject.startsWith('Pod/')).length === PODS,
    twin: 'yaml',
  },
  'long-log': { write: (path) => writeLongLog(path), isRight: (report) => report.findings.length === 0 },
  'repeated-error': {
    write: (path) => writeLongLog(path, ERROR),
    isRight: (report) => findings(report, 'bind/').length === 1 && report.findings[0].evidence[0].line === 1e6,
    twin: 'long-log',
  },
};
