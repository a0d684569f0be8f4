export interface KindInfo {
  /** How observations name it: the bare kind, or `Kind.group` where names collide. */
  id: string;
  kind: string;
  group: string;
  namespaced: boolean;
  /** Lower-case names that commands and file names use. */
  names: string[];
}

export const MANAGEMENT_CLUSTER = 'Cluster.management.cattle.io';
export const PROVISIONING_CLUSTER = 'Cluster.provisioning.cattle.io';
export const FLEET_CLUSTER = 'Cluster.fleet.cattle.io';
export const KOPS_CLUSTER = 'Cluster.kops.k8s.io';
export const MANAGEMENT_NODE = 'Node.management.cattle.io';
export const RANCHER_SETTING = 'Setting.management.cattle.io';

const ROWS: [id: string, group: string, scope: 'cluster' | 'namespace', aliases?: string][] = [
  ['Node', '', 'cluster', 'no'],
  ['Namespace', '', 'cluster', 'ns'],
  ['PersistentVolume', '', 'cluster', 'pv pvs'],
  ['Pod', '', 'namespace', 'po'],
  ['Event', '', 'namespace', 'ev'],
  ['Service', '', 'namespace', 'svc'],
  ['Endpoints', '', 'namespace', 'ep'],
  ['ConfigMap', '', 'namespace', 'cm'],
  ['Secret', '', 'namespace'],
  ['PersistentVolumeClaim', '', 'namespace', 'pvc pvcs'],
  ['Deployment', 'apps', 'namespace', 'deploy'],
  ['DaemonSet', 'apps', 'namespace', 'ds'],
  ['StatefulSet', 'apps', 'namespace', 'sts'],
  ['ReplicaSet', 'apps', 'namespace', 'rs'],
  ['Job', 'batch', 'namespace'],
  ['CronJob', 'batch', 'namespace', 'cj'],
  ['PodDisruptionBudget', 'policy', 'namespace', 'pdb pdbs'],
  ['Ingress', 'networking.k8s.io', 'namespace', 'ing'],
  ['StorageClass', 'storage.k8s.io', 'cluster', 'sc'],
  ['APIService', 'apiregistration.k8s.io', 'cluster'],
  ['CustomResourceDefinition', 'apiextensions.k8s.io', 'cluster', 'crd crds'],
  ['Plan', 'upgrade.cattle.io', 'namespace'],
  ['BundleDeployment', 'fleet.cattle.io', 'namespace'],
  ['Bundle', 'fleet.cattle.io', 'namespace'],
  ['Application', 'argoproj.io', 'namespace', 'app apps'],
  ['InstanceGroup', 'kops.k8s.io', 'cluster', 'ig'],
  ['RKEControlPlane', 'rke.cattle.io', 'namespace'],
  ['ETCDSnapshotFile', 'k3s.cattle.io', 'cluster'],
  // A row of `helm list`. Flux's kind of the same name has a group, and so another id.
  ['HelmRelease', 'helm', 'namespace'],
  [MANAGEMENT_CLUSTER, 'management.cattle.io', 'cluster'],
  [PROVISIONING_CLUSTER, 'provisioning.cattle.io', 'namespace'],
  [FLEET_CLUSTER, 'fleet.cattle.io', 'namespace'],
  [KOPS_CLUSTER, 'kops.k8s.io', 'cluster'],
  [MANAGEMENT_NODE, 'management.cattle.io', 'namespace'],
  [RANCHER_SETTING, 'management.cattle.io', 'cluster'],
];

export const bareKind = (id: string): string => id.split('.', 1)[0] ?? id;

const KINDS: KindInfo[] = ROWS.map(([id, group, scope, aliases]) => {
  const singular = bareKind(id).toLowerCase();
  const names = [singular, singular.endsWith('ss') ? `${singular}es` : `${singular}s`, ...(aliases?.split(' ') ?? [])];
  return { id, kind: bareKind(id), group, namespaced: scope === 'namespace', names };
});
const BY_ID = new Map(KINDS.map((info) => [info.id, info]));

export const kindInfo = (id: string): KindInfo | undefined => BY_ID.get(id);
export const isClusterScoped = (id: string): boolean => kindInfo(id)?.namespaced === false;

const BY_LOWER_CASE = new Map(KINDS.map(({ kind }) => [kind.toLowerCase(), kind]));

/** Mends the case and stray marks of a kind that someone retyped. */
export function usualSpelling(kind: string): string {
  return BY_ID.has(kind)
    ? kind
    : (BY_LOWER_CASE.get(kind.normalize('NFKC').replace(/[\s.]/g, '').toLowerCase()) ?? kind);
}

const OWN_GROUP =
  /^(?:|apps|batch|policy|autoscaling|extensions|(?!metrics\.|kops\.|snapshot\.|gateway\.)[a-z.]+\.k8s\.io)$/;

/** The id of an object's kind. Kinds of other projects keep their group, so a Longhorn Node is never a Node. */
export function kindId(kind: string, apiVersion: string | undefined): string {
  if (apiVersion === undefined) return kind;
  const group = apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
  return OWN_GROUP.test(group) || kindInfo(kind)?.group === group ? kind : `${kind}.${group}`;
}

/** Reads `po`, `job.batch`, `plans.upgrade.cattle.io` or `deployments.v1.apps`. */
export function kindOfResource(resource: string): string | undefined {
  const [name = '', ...rest] = resource.toLowerCase().split('.');
  const group = rest.filter((part) => !/^v\d/.test(part)).join('.');
  const named = KINDS.filter((info) => info.names.includes(name));
  if (!group) return named.find((info) => info.id === info.kind)?.id;
  return named.find((info) => info.group.startsWith(group) || (info.id === 'Event' && group.startsWith('events')))?.id;
}

/** The kind that a file's name or its folder suggests, for content that does not say. */
export function kindInPath(path: string): string | undefined {
  const segments = path
    .toLowerCase()
    .replace(/(?:\.(?:ya?ml|json|txt|out|log|tsv|err|stderr|gz))+$/, '')
    .split('/');
  const name = segments.at(-1) ?? '';
  const folder = segments.at(-2) ?? '';
  if (/\.[a-z]+\.(?:io|com)(?:#|$)/.test(name)) return kindOfResource(name.replace(/#.*/, ''));
  const squeezed = (text: string): string | undefined => kindOfResource(text.replaceAll('-', ''));
  const found = squeezed(name) ?? (segments.at(-3) === 'cluster-resources' ? squeezed(folder) : undefined);
  if (found)
    return /\.(?:io|com)$/.test(segments.at(-3) ?? '') && kindInfo(found)?.group !== segments.at(-3)
      ? undefined
      : found;
  const words = name.split(/[^a-z]+/).filter((word) => word.length > 2 && !word.startsWith('app'));
  const kinds = new Set(words.map(kindOfResource).filter((kind) => kind !== undefined));
  if (kinds.size === 0 && folder.includes('.')) return kindOfResource(folder.replace(/#.*/, ''));
  return kinds.size === 1 ? [...kinds][0] : undefined;
}
