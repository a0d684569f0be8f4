import { FLEET_CLUSTER, MANAGEMENT_CLUSTER } from '../../knowledge/kinds.js';
import type { Field } from '../../parsers/field.js';
import { parseKubernetesVersion } from '../../support/version.js';
import type { ClusterFacts, ObjectFacts, PlanFacts } from '../facts.js';
import {
  cited,
  citedText,
  citedVersion,
  conditionsOf,
  firstOf,
  isTrue,
  numberOf,
  selectorOf,
  textOf,
  textsOf,
} from './fields.js';

export function readPlan(root: Field): Partial<PlanFacts> {
  const spec = root.get('spec');
  const status = root.get('status');
  const conditions = conditionsOf(status);
  const complete = conditions.find(({ type }) => type === 'Complete');
  const prepare = spec.get('prepare');
  const drain = spec.get('drain');
  const selector = spec.get('nodeSelector');
  const args = [...textsOf(prepare.get('command')), ...textsOf(prepare.get('args'))];
  const hash = textOf(status.get('latestHash'));
  return {
    conditions,
    version: citedVersion(firstOf(spec.get('version'), status.get('latestVersion'))),
    resolvedVersion: parseKubernetesVersion(textOf(status.get('latestVersion'))),
    channel: citedText(spec.get('channel')),
    image: textOf(spec.get('upgrade').get('image')),
    hash,
    complete: complete && { value: complete.status === 'True', cite: complete.cite },
    progress:
      complete && complete.status !== 'True'
        ? { value: complete.message ?? complete.reason ?? '', cite: complete.cite }
        : undefined,
    applying:
      hash || conditions.length > 0 ? cited(textsOf(status.get('applying')), status.get('applying')) : undefined,
    spec: spec.exists
      ? {
          concurrency: cited(numberOf(spec.get('concurrency')), spec.get('concurrency')),
          cordons: isTrue(spec.get('cordon')),
          drains: drain.exists && !/:\s*"?null/.test(drain.cite().text),
          selector: selector.exists ? selectorOf(selector) : undefined,
          gate:
            prepare.entries().length > 0
              ? cited(
                  args.includes('prepare') ? (args[args.indexOf('prepare') + 1] ?? '') : '',
                  prepare.get('args').items().at(-1) ?? prepare,
                )
              : undefined,
          serviceAccount: textOf(spec.get('serviceAccountName')),
          cite: spec.get('cordon').cite(true),
        }
      : undefined,
  };
}

const ENGINES = ['rke2Config', 'k3sConfig', 'rancherKubernetesEngineConfig'];

function readManagementCluster(root: Field, { name }: ObjectFacts): Partial<ClusterFacts> {
  const spec = root.get('spec');
  const status = root.get('status');
  const engine =
    ENGINES.map((key) => spec.get(key)).find((config) => config.get('kubernetesVersion').exists) ??
    spec.get('rke2Config');
  const strategy = engine.entries().find(([key]) => /upgradeStrategy$/i.test(key))?.[1];
  return {
    managementName: name,
    displayName: textOf(spec.get('displayName')),
    desired: citedVersion(engine.get('kubernetesVersion')),
    actual: citedVersion(status.get('version').get('gitVersion')),
    agentImage: citedText(status.get('agentImage')),
    nodeCount: numberOf(status.get('nodeCount')),
    drains: strategy && ['drainServerNodes', 'drainWorkerNodes', 'drain'].some((key) => isTrue(strategy.get(key))),
    isVersionUnmanaged:
      root.get('metadata').get('annotations').get('rancher.io/imported-cluster-version-management').text() === 'false',
  };
}

export function readCluster(root: Field, kind: string, object: ObjectFacts): Partial<ClusterFacts> {
  const spec = root.get('spec');
  const status = root.get('status');
  const conditions = conditionsOf(status, (_, state) => state === 'True');
  if (kind === MANAGEMENT_CLUSTER) return { conditions, ...readManagementCluster(root, object) };
  if (kind === FLEET_CLUSTER) {
    return {
      conditions,
      managementName: object.labels?.get('management.cattle.io/cluster-name'),
      displayName: object.labels?.get('management.cattle.io/cluster-display-name'),
      deploymentNamespace: textOf(status.get('namespace')),
    };
  }
  const strategy = spec.get('rkeConfig').get('upgradeStrategy');
  return {
    conditions,
    managementName: textOf(firstOf(status.get('clusterName'), spec.get('managementClusterName'))),
    displayName: textOf(
      root.get('metadata').get('annotations').get('provisioning.cattle.io/management-cluster-display-name'),
    ),
    desired: citedVersion(spec.get('kubernetesVersion')),
    drains: ['controlPlaneDrainOptions', 'workerDrainOptions'].some((key) => isTrue(strategy.get(key).get('enabled'))),
  };
}

/** The `state` of a management Node is the name of the node that it stands for. */
export function readManagementNode(root: Field): Partial<ObjectFacts> {
  return { state: citedText(firstOf(root.get('status').get('nodeName'), root.get('spec').get('requestedHostname'))) };
}

/** The `state` of a Setting is its value, for the two that are read. */
export function readSetting(root: Field, _kind: string, { name }: ObjectFacts): Partial<ObjectFacts> {
  const isRead = name === 'server-version' || name === 'ui-k8s-supported-versions-range';
  return isRead ? { state: citedText(firstOf(root.get('value'), root.get('default'))) } : {};
}

/** A namespace's `owner` is the Rancher cluster that its project belongs to. */
export function readNamespace(root: Field): Partial<ObjectFacts> {
  const cluster = textOf(root.get('metadata').get('annotations').get('field.cattle.io/projectId'))?.split(':')[0];
  return {
    state: citedText(root.get('status').get('phase')),
    owner: cluster ? { kind: MANAGEMENT_CLUSTER, name: cluster } : undefined,
  };
}
