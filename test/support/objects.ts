// Objects as `kubectl get -o yaml` and `-o json` print them, with the fields that matter to an upgrade.
import { createHash } from 'node:crypto';
import { stringify } from 'yaml';
import { isControlPlane, minutesAgo } from './kubectl.js';

type Fields = Record<string, unknown>;

const LONG_AGO = '2024-12-31T09:00:00Z';
const ACCOUNT = 'system-upgrade';
export const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

const digest = (algorithm: string, text: string): string => createHash(algorithm).update(text).digest('hex');
const tagOf = (version: string): string => version.replace('+', '-');

export function yaml(value: unknown): string {
  return stringify(value, { indentSeq: false, lineWidth: 0, aliasDuplicateObjects: false, sortMapEntries: true });
}

const listOf = (items: Fields[]): Fields => ({
  apiVersion: 'v1',
  items,
  kind: 'List',
  metadata: { resourceVersion: '' },
});
export const yamlList = (...items: Fields[]): string => yaml(listOf(items));
export const jsonList = (...items: Fields[]): string => `${JSON.stringify(listOf(items), null, 4)}\n`;

/** `path` is `name` or `namespace/name`. */
export function object(apiVersion: string, kind: string, path: string, { metadata, ...rest }: Fields = {}): Fields {
  const [name, namespace] = path.split('/').reverse();
  const uid = digest('md5', kind + path).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return {
    apiVersion,
    kind,
    metadata: { creationTimestamp: LONG_AGO, name, namespace, uid, ...(metadata as Fields) },
    ...rest,
  };
}

export function planHash(version: string): string {
  return digest('sha224', tagOf(version) + ACCOUNT);
}

/** The label that marks a node as done with a Plan. */
export function doneWith(plan: string, version: string): Record<string, string> {
  return { [`plan.upgrade.cattle.io/${plan}`]: planHash(version) };
}

export function upgradeJobName(plan: string, node: string, version: string): string {
  const full = `apply-${plan}-on-${node}-with-${planHash(version)}`;
  return `${full.slice(0, 57)}-${digest('sha256', full).slice(0, 5)}`;
}

export function upgradePodName(plan: string, node: string, version: string, suffix = 'k8w2n'): string {
  return upgradeJobName(plan, node, version).slice(0, 58) + suffix;
}

export interface PlanShape {
  /** Replaces the usual fields; `undefined` takes one away. */
  spec?: Fields;
  status?: Fields;
  metadata?: Fields;
  /** The nodes whose turn it is. With any, the Plan is not complete. */
  applying?: string[];
  /** Replaces the `Complete` condition. */
  complete?: { status: string; reason: string; message?: string };
  /** When its conditions last changed. */
  at?: string;
}

export const SERVERS = { key: CONTROL_PLANE, operator: 'In', values: ['true'] };
export const WORKERS = { key: CONTROL_PLANE, operator: 'DoesNotExist' };
export const DISABLED = { key: 'upgrade.cattle.io/disable', operator: 'Exists' };

export function selecting(...matchExpressions: Fields[]): Fields {
  return { nodeSelector: { matchExpressions } };
}

/** A Plan in `system-upgrade` that cordons one control-plane node at a time, and is complete. */
export function plan(name: string, version: string, shape: PlanShape = {}): Fields {
  const { spec, status, metadata, applying, at = minutesAgo(120) } = shape;
  const complete =
    shape.complete ?? (applying ? { status: 'False', reason: 'SyncJob' } : { status: 'True', reason: 'Complete' });
  const conditions = [
    { reason: 'PlanIsValid', status: 'True', type: 'Validated' },
    { reason: 'Version', status: 'True', type: 'LatestResolved' },
    { ...complete, type: 'Complete' },
  ].map((condition) => ({ lastUpdateTime: at, ...condition }));
  return object('upgrade.cattle.io/v1', 'Plan', `system-upgrade/${name}`, {
    metadata,
    spec: {
      concurrency: 1,
      cordon: true,
      ...selecting(SERVERS),
      serviceAccountName: ACCOUNT,
      upgrade: { image: 'rancher/rke2-upgrade' },
      version,
      ...spec,
    },
    status: { applying, conditions, latestHash: planHash(version), latestVersion: tagOf(version), ...status },
  });
}

export function serverPlan(version: string, shape?: PlanShape): Fields {
  return plan('server-plan', version, shape);
}

/** The workers' Plan, which waits for `server-plan`. */
export function agentPlan(version: string, shape: PlanShape = {}): Fields {
  const prepare = { args: ['prepare', 'server-plan'], image: 'rancher/rke2-upgrade' };
  return plan('agent-plan', version, { ...shape, spec: { ...selecting(WORKERS), prepare, ...shape.spec } });
}

export interface NodeShape {
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  cordoned?: boolean;
  /** Statuses by type, where they differ from a healthy node's. */
  conditions?: Record<string, string>;
  info?: Fields;
}

export function node(name: string, version: string, shape: NodeShape = {}): Fields {
  const statuses = {
    MemoryPressure: 'False',
    DiskPressure: 'False',
    PIDPressure: 'False',
    Ready: 'True',
    ...shape.conditions,
  };
  const conditions = Object.entries(statuses).map(([type, status]) => ({
    lastHeartbeatTime: minutesAgo(1),
    lastTransitionTime: minutesAgo(90),
    status,
    type,
  }));
  const role = isControlPlane(name) ? { [CONTROL_PLANE]: 'true' } : {};
  return object('v1', 'Node', name, {
    metadata: {
      annotations: shape.annotations,
      labels: { 'kubernetes.io/hostname': name, 'kubernetes.io/os': 'linux', ...role, ...shape.labels },
    },
    spec: { podCIDR: '10.42.0.0/24', unschedulable: shape.cordoned },
    status: { conditions, nodeInfo: { kubeletVersion: version, ...shape.info } },
  });
}

/** A node that bears the hash of its role's Plan for the version that it runs. */
export function upgradedNode(name: string, version: string, shape: NodeShape = {}): Fields {
  const done = doneWith(isControlPlane(name) ? 'server-plan' : 'agent-plan', version);
  return node(name, version, { ...shape, labels: { ...done, ...shape.labels } });
}

export function upgradedNodes(versions: Record<string, string>): string {
  return yamlList(...Object.entries(versions).map(([name, version]) => upgradedNode(name, version)));
}

/** A running, ready pod with one container. */
export function pod(path: string, nodeName: string, image: string, labels?: Fields): Fields {
  const name = image.replace(/.*\/|:.*/g, '');
  const state = { running: { startedAt: minutesAgo(90) } };
  return object('v1', 'Pod', path, {
    metadata: { labels },
    spec: { containers: [{ image, name }], nodeName },
    status: {
      conditions: [{ lastTransitionTime: minutesAgo(90), status: 'True', type: 'Ready' }],
      containerStatuses: [{ image, name, ready: true, restartCount: 0, state }],
      phase: 'Running',
    },
  });
}

export function staticPod(component: string, nodeName: string, version: string): Fields {
  return pod(`kube-system/${component}-${nodeName}`, nodeName, `registry.k8s.io/${component}:${version}`, {
    component,
  });
}

/** An imported RKE2 cluster, as Rancher's management API holds it. */
export function rancherCluster(
  desired: string,
  actual: string,
  shape: { id?: string; name?: string; status?: Fields } = {},
): Fields {
  const { id = 'c-7xq2d', name = 'east', status } = shape;
  const conditions = ['Connected', 'Ready'].map((type) => ({ status: 'True', type }));
  return object('management.cattle.io/v3', 'Cluster', id, {
    spec: { displayName: name, rke2Config: { kubernetesVersion: desired } },
    status: { conditions, driver: 'rke2', version: { gitVersion: actual }, ...status },
  });
}

export function kopsCluster(kubernetesVersion: string): string {
  return yaml({
    apiVersion: 'kops.k8s.io/v1alpha2',
    kind: 'Cluster',
    metadata: { creationTimestamp: LONG_AGO, name: 'fir.k8s.example.com' },
    spec: { channel: 'stable', cloudProvider: 'aws', kubernetesVersion },
  });
}

/** Fleet's record of the bundle that holds the Plans. `patch` leads from the live `server-plan` to Git's. */
export function bundleDeployment(patch?: Fields): Fields {
  const modified = {
    apiVersion: 'upgrade.cattle.io/v1',
    kind: 'Plan',
    name: 'server-plan',
    namespace: 'system-upgrade',
  };
  return object(
    'fleet.cattle.io/v1alpha1',
    'BundleDeployment',
    'cluster-fleet-default-c-7xq2d-1a2b3c4d5e6f/upgrade-plans',
    {
      metadata: {
        labels: {
          'fleet.cattle.io/bundle-name': 'upgrade-plans',
          'fleet.cattle.io/cluster': 'c-7xq2d',
          'fleet.cattle.io/cluster-namespace': 'fleet-default',
        },
      },
      spec: { deploymentID: 's-41c7:9be2', stagedDeploymentID: 's-41c7:9be2' },
      status: {
        appliedDeploymentID: 's-41c7:9be2',
        ready: true,
        ...(patch ? { modifiedStatus: [{ ...modified, patch: JSON.stringify(patch) }] } : { nonModified: true }),
      },
    },
  );
}
