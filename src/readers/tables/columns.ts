// Which kind a table lists, and what its columns mean.
import type { KubectlCall } from '../../parsers/kubectl-call.js';

const BY_HEADER: [kind: string, ...columns: string[]][] = [
  ['Event', 'REASON', 'OBJECT', 'MESSAGE'],
  ['Node', 'STATUS', 'ROLES'],
  ['Node', 'STATUS', 'AGE', 'VERSION'],
  ['Pod', 'READY', 'STATUS', 'RESTARTS'],
  ['Job', 'COMPLETIONS', 'DURATION'],
  ['DaemonSet', 'DESIRED', 'CURRENT', 'READY', 'UP-TO-DATE'],
  ['Deployment', 'UP-TO-DATE', 'AVAILABLE'],
  ['ReplicaSet', 'DESIRED', 'CURRENT', 'READY'],
  ['PodDisruptionBudget', 'ALLOWED DISRUPTIONS'],
  ['APIService', 'SERVICE', 'AVAILABLE'],
  ['Plan', 'IMAGE', 'CHANNEL', 'VERSION'],
  ['PersistentVolume', 'RECLAIM POLICY', 'CLAIM'],
  ['PersistentVolumeClaim', 'STATUS', 'VOLUME', 'CAPACITY'],
  ['Service', 'TYPE', 'CLUSTER-IP'],
  ['Endpoints', 'NAME', 'ENDPOINTS', 'AGE'],
  ['Ingress', 'HOSTS', 'PORTS'],
  ['StorageClass', 'PROVISIONER'],
  ['Bundle', 'BUNDLEDEPLOYMENTS-READY'],
  ['BundleDeployment', 'DEPLOYED', 'MONITORED'],
  ['Application', 'SYNC STATUS', 'HEALTH STATUS'],
  ['HelmRelease', 'REVISION', 'STATUS', 'CHART'],
  ['InstanceGroup', 'STATUS', 'NEEDUPDATE'],
];

/** Headers that several kinds share, told apart by the first row. */
const BY_FIRST_ROW: [kind: string, header: RegExp, row: RegExp][] = [
  ['StatefulSet', /^(?:NAMESPACE,)?NAME,READY,AGE(?:,CONTAINERS,IMAGES)?$/, /\s\d+\/\d+\s/],
  ['Namespace', /^NAME,STATUS,AGE(?:,LABELS)?$/, /\s(?:Active|Terminating)\s/],
  ['CustomResourceDefinition', /^NAME,(?:SCOPE,VERSIONS,)?CREATED AT/, /^\s*[a-z0-9]+s\.[\w.-]+\.[a-z]+\s/],
];

export function kindOfTable(columns: readonly string[], firstRow: string): string | undefined {
  if (columns.includes('ADDRESSTYPE') || columns.includes('REPO') || columns.includes('BUNDLES-READY'))
    return undefined;
  return (
    BY_HEADER.find(([, ...needed]) => needed.every((column) => columns.includes(column)))?.[0] ??
    BY_FIRST_ROW.find(([, header, row]) => header.test(columns.join(',')) && row.test(firstRow))?.[0]
  );
}

const NODE = 'NAME,STATUS,ROLES,AGE,VERSION';
const POD = 'NAME,READY,STATUS,RESTARTS,AGE';
const WIDE = ',CONTAINERS,IMAGES,SELECTOR';
const withWide = (plain: string): string[] => [plain, plain + WIDE];

/** The headers that a row without one may have had, and a quick test of whether to try them. */
export const USUAL_HEADERS: { kind: string; sign: RegExp; headers: string[] }[] = [
  {
    kind: 'Node',
    sign: /\s(?:Ready|NotReady|Unknown)(?:,SchedulingDisabled)?\s+\S+\s+\d\w+\s+v\d/,
    headers: [NODE, `${NODE},INTERNAL-IP,EXTERNAL-IP,OS-IMAGE,KERNEL-VERSION,CONTAINER-RUNTIME`, `${NODE},LABELS`],
  },
  {
    kind: 'Pod',
    sign: /\s\d+\/\d+\s+[A-Z][\w:/]+\s+\d/,
    headers: [POD, `${POD},IP,NODE,NOMINATED NODE,READINESS GATES`, `${POD},IP,NODE`, `${POD},LABELS`],
  },
  {
    kind: 'Job',
    sign: /\s(?:Complete|Failed|Running|Suspended|Terminating|FailureTarget|SuccessCriteriaMet)\s+\d+\/\d+\s/,
    headers: withWide('NAME,STATUS,COMPLETIONS,DURATION,AGE'),
  },
  {
    kind: 'Job',
    sign: /\s\d+\/\d+\s+\d+[smhd]\w*\s+\d+[smhdy]|job\.batch\//,
    headers: withWide('NAME,COMPLETIONS,DURATION,AGE'),
  },
  {
    kind: 'Deployment',
    sign: /\s\d+\/\d+\s+\d+\s+\d+\s+\d+[smhdy]/,
    headers: withWide('NAME,READY,UP-TO-DATE,AVAILABLE,AGE'),
  },
  {
    kind: 'DaemonSet',
    sign: /[a-z0-9](?:\s+\d+){5}\s+\S*[=<]/,
    headers: withWide('NAME,DESIRED,CURRENT,READY,UP-TO-DATE,AVAILABLE,NODE SELECTOR,AGE'),
  },
  {
    kind: 'ReplicaSet',
    sign: /-[a-z0-9]{6,10}(?:\s+\d+){3}\s+\d+[smhdy]/,
    headers: withWide('NAME,DESIRED,CURRENT,READY,AGE'),
  },
  {
    kind: 'StatefulSet',
    sign: /statefulset\.apps\/|\s\d+\/\d+\s+\d+[smhdy]\w*$/,
    headers: ['NAME,READY,AGE', 'NAME,READY,AGE,CONTAINERS,IMAGES'],
  },
  {
    kind: 'Plan',
    sign: /\s\S*(?:rke2|k3s)-upgrade\S*\s+(?:v\d|https?:)/,
    headers: ['NAME,IMAGE,CHANNEL,VERSION,COMPLETE,MESSAGE'],
  },
  { kind: 'Event', sign: /\s(?:Normal|Warning)\s+\w+\s+[\w.]+\/\S/, headers: ['LAST SEEN,TYPE,REASON,OBJECT,MESSAGE'] },
  {
    kind: 'PodDisruptionBudget',
    sign: /\sN\/A\s+(?:\d+%?\s+)?\d+\s+\d+[smhdy]/,
    headers: ['NAME,MIN AVAILABLE,MAX UNAVAILABLE,ALLOWED DISRUPTIONS,AGE'],
  },
  { kind: 'APIService', sign: /^\s*v\d\w*\.\S*\s+\S+\s+(?:True|False)\s/, headers: ['NAME,SERVICE,AVAILABLE,AGE'] },
  { kind: 'Bundle', sign: /\s\d+\/\d+\s+\w+\(\d+\) \[Cluster /, headers: ['NAME,BUNDLEDEPLOYMENTS-READY,STATUS'] },
  {
    kind: 'HelmRelease',
    sign: / [+-]\d{4} \S+\s+(?:deployed|failed|pending-\w+|superseded|uninstalling)\s/,
    headers: ['NAME,NAMESPACE,REVISION,UPDATED,STATUS,CHART,APP VERSION'],
  },
  {
    kind: 'PersistentVolumeClaim',
    sign: /\s(?:Bound|Lost)\s+\S+\s+\d\w*\s/,
    headers: [
      'NAME,STATUS,VOLUME,CAPACITY,ACCESS MODES,STORAGECLASS,AGE',
      'NAME,STATUS,VOLUME,CAPACITY,ACCESS MODES,STORAGECLASS,VOLUMEATTRIBUTESCLASS,AGE',
    ],
  },
];

const BY_PATH: [column: string, path: RegExp][] = [
  ['NAME', /metadata\.name\b/],
  ['NAMESPACE', /metadata\.namespace/],
  ['VERSION', /kubeletVersion|spec\.version|latestVersion/],
  ['BOOT-ID', /bootID/],
  ['CORDONED', /unschedulable/],
  ['CONDITION', /conditions.*\bReady\b/],
  ['COMPLETE', /conditions.*\bComplete\b/],
  ['APPLYING', /applying/],
  ['NODE', /nodeName/],
  ['IMAGE', /\.image\b/],
  ['PHASE', /status\.phase/],
  ['WAITING', /waiting\.reason/],
  ['RESTARTS', /restartCount/],
  ['READY', /containerStatuses.*\.ready|readyReplicas|numberReady/],
  ['DESIRED', /spec\.replicas|desiredNumberScheduled/],
  ['UP-TO-DATE', /updatedReplicas|updatedNumberScheduled/],
  ['CONTAINER-RUNTIME', /containerRuntimeVersion/],
  ['OS-IMAGE', /osImage/],
  ['ALLOWED DISRUPTIONS', /disruptionsAllowed/],
];

const BY_ALIAS: [column: string, alias: RegExp][] = [
  ['NAMESPACE', /^NS$/],
  ['VERSION', /^(?:KUBELET(?:[-_]?VERSION)?|VER|K8S|LATEST(?:[-_]?VERSION)?)$/],
  ['BOOT-ID', /^BOOT(?:[-_]?ID)?$/],
  ['CORDONED', /^UNSCHED/],
  ['IMAGE', /^IMAGES$/],
  ['CONTAINER-RUNTIME', /^RUNTIME$/],
];

const columnOfPath = (path: string): string => BY_PATH.find(([, pattern]) => pattern.test(path))?.[0] ?? 'OTHER';

/** Splits at the commas outside brackets. */
function topLevelParts(expression: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of expression) {
    depth += '(['.includes(character) ? 1 : ')]'.includes(character) ? -1 : 0;
    if (character === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts;
}

/** The columns that `custom-columns`, a JSONPath range or a jq row asks for. */
export function askedColumns({ output, step }: KubectlCall): string[] | undefined {
  if (output.startsWith('custom-columns='))
    return topLevelParts(output.slice('custom-columns='.length)).map((part) =>
      columnOfPath(part.slice(part.indexOf(':'))),
    );
  if (/^jsonpath=.*range/.test(output))
    return [...output.matchAll(/\{ ?([.@][^{}]*)\}/g)].map(([, path = '']) => columnOfPath(path));
  const filter = step.pipes
    .find(([program]) => program === 'jq')
    ?.find((argument) => argument.includes('metadata.name'));
  if (!filter) return undefined;
  const row = /\| ?\[(\..*)\] ?\| ?(?:@tsv|@csv|join)/s.exec(filter)?.[1];
  return (row ? topLevelParts(row) : filter.split('\\(').slice(1)).map(columnOfPath);
}

/** Gives a header that someone chose the names that kubectl would use. */
export function usualNames(columns: readonly string[]): string[] {
  const hasName = columns.includes('NAME');
  return columns.map((column, i) => {
    const isFirst = i === (/^(?:NAMESPACE|NS)$/.test(columns[0] ?? '') ? 1 : 0);
    return isFirst && !hasName && column !== 'LAST SEEN'
      ? 'NAME'
      : (BY_ALIAS.find(([, alias]) => alias.test(column))?.[0] ?? column);
  });
}
