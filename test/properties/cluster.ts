// Random small clusters, and the forms in which kubectl prints them.
import fc from 'fast-check';
import { stringify } from 'yaml';

const mostly = (usual, ...others) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary: fc.constantFrom(...others) });
const nodes = fc.array(
  fc.record({
    ready: mostly(true, false),
    cordoned: mostly(false, true),
    version: mostly('v1.34.2+rke2r1', 'v1.33.5+rke2r1', 'v1.34.2+rke2r2'),
  }),
  { minLength: 1, maxLength: 4 },
);
const apps = fc.array(
  fc.record({
    namespace: fc.constantFrom('kube-system', 'shop'),
    state: mostly('Running', 'CrashLoopBackOff', 'ImagePullBackOff'),
    kind: fc.constantFrom('Deployment', 'DaemonSet'),
  }),
  { minLength: 1, maxLength: 4 },
);
export const clusters = fc.record({ nodes, apps }).map((cluster) => ({
  nodes: cluster.nodes.map((node, i) => ({ ...node, name: `node-${i}`, role: i === 0 ? 'control-plane' : 'worker' })),
  apps: cluster.apps.map((app, i) => ({
    ...app,
    name: `app${i}`,
    pod: app.kind === 'Deployment' ? `app${i}-7c9d6b58f4-r2x7m` : `app${i}-r2x7m`,
    up: Number(app.state === 'Running'),
  })),
}));

const object = (apiVersion, kind, { name, namespace }, spec, status, labels) => ({
  apiVersion,
  kind,
  metadata: { labels, name, namespace, uid: `uid-${name}` },
  spec,
  status,
});

function objectsOf({ nodes, apps }) {
  const workloads = (kind, status) =>
    apps.filter((app) => app.kind === kind).map((app) => object('apps/v1', kind, app, { replicas: 1 }, status(app)));
  return {
    nodes: nodes.map((node) =>
      object(
        'v1',
        'Node',
        node,
        node.cordoned ? { unschedulable: true } : {},
        {
          conditions: [{ status: node.ready ? 'True' : 'False', type: 'Ready' }],
          nodeInfo: { kubeletVersion: node.version },
        },
        { [`node-role.kubernetes.io/${node.role}`]: 'true' },
      ),
    ),
    pods: apps.map((app) =>
      object(
        'v1',
        'Pod',
        { ...app, name: app.pod },
        { containers: [{ image: 'app:1', name: 'app' }], nodeName: 'node-0' },
        {
          containerStatuses: [
            {
              name: 'app',
              ready: app.up === 1,
              restartCount: 0,
              state: app.up ? { running: {} } : { waiting: { reason: app.state } },
            },
          ],
          phase: 'Running',
        },
      ),
    ),
    deployments: workloads('Deployment', ({ up }) => ({
      readyReplicas: up || undefined,
      replicas: 1,
      updatedReplicas: 1,
    })),
    daemonsets: workloads('DaemonSet', ({ up }) => ({
      desiredNumberScheduled: 1,
      numberReady: up,
      updatedNumberScheduled: 1,
    })),
  };
}

function table(header, rows) {
  const all = [header.split(','), ...rows];
  const widths = all[0].map((_, column) => Math.max(...all.map((row) => String(row[column]).length)) + 3);
  return rows.length === 0
    ? 'No resources found\n'
    : all
        .map(
          (row) =>
            `${row
              .map((cell, column) => String(cell).padEnd(widths[column]))
              .join('')
              .trimEnd()}\n`,
        )
        .join('');
}

const lists = (extension, print) => (cluster) =>
  Object.fromEntries(
    Object.entries(objectsOf(cluster)).map(([name, items]) => [
      `${name}.${extension}`,
      print({ apiVersion: 'v1', items, kind: 'List' }),
    ]),
  );

export const FORMS = {
  yaml: lists('yaml', (list) => stringify(list, { indentSeq: false })),
  json: lists('json', (list) => `${JSON.stringify(list, null, 4)}\n`),
  tables: ({ nodes, apps }) => ({
    'nodes.txt': table(
      'NAME,STATUS,ROLES,AGE,VERSION',
      nodes.map((node) => [
        node.name,
        `${node.ready ? 'Ready' : 'NotReady'}${node.cordoned ? ',SchedulingDisabled' : ''}`,
        node.role,
        '90d',
        node.version,
      ]),
    ),
    'pods.txt': table(
      'NAMESPACE,NAME,READY,STATUS,RESTARTS,AGE,IP,NODE',
      apps.map((app) => [app.namespace, app.pod, `${app.up}/1`, app.state, 0, '40m', '10.42.0.9', 'node-0']),
    ),
    'deployments.txt': table(
      'NAMESPACE,NAME,READY,UP-TO-DATE,AVAILABLE,AGE',
      apps
        .filter(({ kind }) => kind === 'Deployment')
        .map((app) => [app.namespace, app.name, `${app.up}/1`, 1, app.up, '90d']),
    ),
    'daemonsets.txt': table(
      'NAMESPACE,NAME,DESIRED,CURRENT,READY,UP-TO-DATE,AVAILABLE,NODE SELECTOR,AGE',
      apps
        .filter(({ kind }) => kind === 'DaemonSet')
        .map((app) => [app.namespace, app.name, 1, 1, app.up, 1, app.up, '<none>', '90d']),
    ),
  }),
};
