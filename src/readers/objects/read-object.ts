import {
  FLEET_CLUSTER,
  KOPS_CLUSTER,
  MANAGEMENT_CLUSTER,
  MANAGEMENT_NODE,
  PROVISIONING_CLUSTER,
  RANCHER_SETTING,
} from '../../knowledge/kinds.js';
import { removedIn } from '../../knowledge/removed-apis.js';
import type { Field } from '../../parsers/field.js';
import { type Cite, type Cited, detach } from '../../support/cite.js';
import type { ApiUse, Labels, ObjectFacts } from '../facts.js';
import { readApiService, readBudget, readIngress, readNode, readPhase, readService, readStorageClass } from './core.js';
import { cited, labelsOf, numberOf, textOf, timeOf } from './fields.js';
import { readApplication, readBundle, readBundleDeployment } from './gitops.js';
import { readJob, readPod, readWorkload } from './pods.js';
import { readCluster, readManagementNode, readNamespace, readPlan, readSetting } from './rancher.js';

type KindReader = (root: Field, kind: string, object: ObjectFacts) => Partial<ObjectFacts>;

const READERS = new Map<string, KindReader>([
  ['Node', readNode],
  ['Pod', readPod],
  ['Job', readJob],
  ['Deployment', readWorkload],
  ['DaemonSet', readWorkload],
  ['StatefulSet', readWorkload],
  ['ReplicaSet', readWorkload],
  ['Plan', readPlan],
  ['PodDisruptionBudget', readBudget],
  ['APIService', readApiService],
  ['PersistentVolume', readPhase],
  ['PersistentVolumeClaim', readPhase],
  ['Service', readService],
  ['Ingress', readIngress],
  ['StorageClass', readStorageClass],
  ['Namespace', readNamespace],
  ['Bundle', readBundle],
  ['BundleDeployment', readBundleDeployment],
  ['Application', readApplication],
  ['RKEControlPlane', readCluster],
  [MANAGEMENT_CLUSTER, readCluster],
  [PROVISIONING_CLUSTER, readCluster],
  [FLEET_CLUSTER, readCluster],
  [KOPS_CLUSTER, readCluster],
  [MANAGEMENT_NODE, readManagementNode],
  [RANCHER_SETTING, readSetting],
]);

/** For items without a kind: a field that only one kind has. */
const SHAPES: [kind: string, ...path: string[]][] = [
  ['Event', 'involvedObject'],
  ['Event', 'regarding'],
  ['Node', 'status', 'nodeInfo'],
  ['Pod', 'spec', 'containers'],
  ['DaemonSet', 'status', 'desiredNumberScheduled'],
  ['StatefulSet', 'spec', 'podManagementPolicy'],
  ['Deployment', 'spec', 'progressDeadlineSeconds'],
  ['Job', 'spec', 'backoffLimit'],
  ['Plan', 'spec', 'upgrade', 'image'],
  ['PodDisruptionBudget', 'status', 'disruptionsAllowed'],
  ['Service', 'spec', 'clusterIP'],
  ['PersistentVolume', 'spec', 'persistentVolumeReclaimPolicy'],
  ['ReplicaSet', 'status', 'fullyLabeledReplicas'],
];

export function kindByShape(root: Field): string | undefined {
  return SHAPES.find(([, ...path]) => path.reduce((field, key) => field.get(key), root).exists)?.[0];
}

function managerOf(metadata: Field, labels: Labels | undefined): Cited<string> | undefined {
  const annotations = metadata.get('annotations');
  const argo = annotations.get('argocd.argoproj.io/tracking-id');
  const helm = annotations.get('meta.helm.sh/release-name');
  if (argo.exists) return cited('Argo CD', argo, false);
  if (labels?.has('kustomize.toolkit.fluxcd.io/name') || labels?.has('helm.toolkit.fluxcd.io/name'))
    return cited('Flux', metadata.get('labels'), false);
  if (helm.exists) return cited(annotations.get('objectset.rio.cattle.io/id').exists ? 'Fleet' : 'Helm', helm, false);
  return labels?.has('argocd.argoproj.io/instance') ? cited('Argo CD', metadata.get('labels'), false) : undefined;
}

export function readObject(root: Field, kind: string): ObjectFacts | undefined {
  const metadata = root.get('metadata');
  const name = textOf(metadata.get('name'));
  if (name === undefined) return undefined;
  const reader = READERS.get(kind);
  const object: ObjectFacts = {
    kind,
    name,
    namespace: textOf(metadata.get('namespace')),
    cite: metadata.get('name').cite(),
    uid: textOf(metadata.get('uid')),
  };
  if (!reader) return object;
  const owner = metadata.get('ownerReferences').items()[0];
  object.resourceVersion = numberOf(metadata.get('resourceVersion'));
  object.created = timeOf(metadata.get('creationTimestamp'));
  object.labels = metadata.get('labels').exists ? labelsOf(metadata.get('labels')) : undefined;
  object.owner = owner && { kind: textOf(owner.get('kind')) ?? '', name: textOf(owner.get('name')) ?? '' };
  if (kind === 'Plan' || kind === 'Deployment') object.managedBy = managerOf(metadata, object.labels);
  return Object.assign(object, reader(root, kind, object));
}

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** Signs that the object's author uses an API that some release removes. A live object's own apiVersion is none. */
export function apiUsesOf(root: Field, subject: ObjectFacts, isManifest: boolean): ApiUse[] {
  const use = (apiVersion: string | undefined, sign: ApiUse['sign'], cite: () => Cite): ApiUse[] => {
    const minor = apiVersion && removedIn(apiVersion, subject.kind);
    return minor ? [{ subject, apiVersion, removedIn: minor, sign, cite: cite() }] : [];
  };
  const ownVersion = (holder: Field, sign: ApiUse['sign']): ApiUse[] =>
    use(textOf(holder.get('apiVersion')), sign, () => holder.get('apiVersion').cite(subject.kind !== 'Secret'));
  if (isManifest) return ownVersion(root, 'manifest');
  const metadata = root.get('metadata');
  const applied = metadata.get('annotations').get(LAST_APPLIED);
  const [written = '', apiVersion] = /"apiVersion":"([^"]+)"/.exec(applied.text() ?? '') ?? [];
  // Only this much is quoted, since the rest may hold a Secret's data.
  const versionOnly = (): Cite => {
    const { origin, line = 0, text } = applied.cite();
    return text.trimEnd().endsWith('|')
      ? { origin, line: line + 1, text: detach(`…${written}…`) }
      : { origin, line, text: `…${LAST_APPLIED}…` };
  };
  return [
    ...use(apiVersion, 'last-applied', versionOnly),
    ...metadata
      .get('managedFields')
      .items()
      .flatMap((entry) => ownVersion(entry, 'managed-fields')),
  ];
}
