// The facts in the descriptions of Kubernetes' own kinds.
import type { Described } from '../../parsers/describe.js';
import { type Cited, detach } from '../../support/cite.js';
import { present } from '../../support/collections.js';
import { parseTime } from '../../support/time.js';
import type { BudgetFacts, Condition, JobFacts, NodeFacts, ObjectFacts, PodFacts, WorkloadFacts } from '../facts.js';
import { DRAIN_FAILURE } from '../node-labels.js';
import { cited, citedText, citedVersion, isTrue, numberOf, textOf, timeOf } from '../objects/fields.js';
import { type ContainerState, summarizePod } from '../pod-status.js';

const DATE = String.raw`\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d [+-]\d{4}`;
const CONDITION_ROW = new RegExp(String.raw`^(\w+)\s+(True|False|Unknown)\b\s*(?:${DATE}\s+(${DATE}))?\s*(\w*)\s*(.*)`);

function conditions(root: Described): Condition[] {
  return present(
    (root.child('Conditions')?.children ?? []).map((row) => {
      const [, type, status = '', since, reason, message] = CONDITION_ROW.exec(detach(row.content)) ?? [];
      return (
        type && {
          type,
          status,
          since: parseTime(since),
          reason: reason || undefined,
          message: message || undefined,
          cite: row.cite(true),
        }
      );
    }),
  );
}

function node(root: Described): Partial<NodeFacts> {
  const info = root.get('System Info');
  const all = conditions(root);
  const ready = all.find(({ type }) => type === 'Ready');
  const annotations = root.child('Annotations');
  const drain = [annotations, ...(annotations?.children ?? []).flatMap((child) => [child, ...child.children])].find(
    (line) => DRAIN_FAILURE.test(line?.content ?? ''),
  );
  const unschedulable = root.get('Unschedulable');
  return {
    conditions: all,
    ready: ready && { value: ready.status === 'True', cite: ready.cite },
    cordoned: unschedulable.exists ? cited(isTrue(unschedulable), unschedulable) : undefined,
    version: citedVersion(info.get('Kubelet Version')),
    roles: root
      .child('Roles')
      ?.lines()
      .flatMap((line) => line.split(',')),
    bootId: citedText(info.get('Boot ID')),
    runtime: citedText(info.get('Container Runtime Version')),
    os: textOf(info.get('OS Image')),
    addresses: root.child('Addresses')?.children.map((address) => address.value()),
    drainFailure: drain && citedText(drain),
  };
}

function containerState(container: Described): ContainerState {
  const state = container.child('State');
  const reason = state?.get('Reason');
  const word = state?.value().toLowerCase();
  const message = (reason && textOf(reason) === 'CrashLoopBackOff' ? container.child('Last State') : state)?.child(
    'Message',
  );
  return {
    name: detach(container.key ?? ''),
    state: word === 'running' || word === 'waiting' || word === 'terminated' ? word : undefined,
    reason: reason && textOf(reason),
    exitCode: state && numberOf(state.get('Exit Code')),
    started: state && timeOf(state.get('Started')),
    finished: state && timeOf(state.get('Finished')),
    ready: isTrue(container.get('Ready')),
    restarts: numberOf(container.get('Restart Count')) ?? 0,
    message: message && cited(message.lines().join(' '), message),
    cite: () => (reason ?? container).cite(true),
  };
}

function images(holder: Described | undefined): Cited<string[]> | undefined {
  const fields = present((holder?.child('Containers')?.children ?? []).map((container) => container.child('Image')));
  return (
    fields[0] &&
    cited(
      fields.map((field) => field.value()),
      fields[0],
      false,
    )
  );
}

function pod(root: Described): Partial<PodFacts> {
  const status = root.get('Status');
  const phase = textOf(status);
  const containers = root.child('Containers')?.children ?? [];
  const ready = conditions(root).find(({ type }) => type === 'Ready');
  const hostPorts = containers.flatMap(
    (container) =>
      (container.child('Host Port') ?? container.child('Host Ports'))?.value().match(/[1-9]\d*(?=\/)/g) ?? [],
  );
  const summary =
    phase === undefined
      ? {}
      : summarizePod({
          phase,
          reason: textOf(root.get('Reason')),
          isDeleting: phase.startsWith('Terminating'),
          ready: ready && ready.status === 'True',
          init: root.child('Init Containers')?.children.map(containerState) ?? [],
          containers: containers.map(containerState),
          cite: (withContext) => status.cite(withContext),
        });
  return {
    ...summary,
    node: textOf(root.get('Node'))?.split('/')[0] || undefined,
    images: images(root),
    hostPorts: hostPorts.map(Number),
    created: timeOf(root.get('Start Time')),
  };
}

function job(root: Described): Partial<JobFacts> {
  const statuses = root.get('Pods Statuses');
  const [active = 0, succeeded = 0, failed = 0] = ['Active|Running', 'Succeeded', 'Failed'].map((word) =>
    Number(new RegExp(`(\\d+) (?:${word})`).exec(statuses.text() ?? '')?.[1] ?? 0),
  );
  const gaveUp = root
    .child('Events')
    ?.children.some(({ content }) => /BackoffLimitExceeded|DeadlineExceeded/.test(content));
  const isComplete = root.get('Completed At').exists || succeeded >= (numberOf(root.get('Completions')) ?? 1);
  return {
    outcome: cited(
      isComplete ? 'complete' : gaveUp ? 'failed' : active > 0 || failed === 0 ? 'running' : 'unfinished',
      statuses,
    ),
    created: timeOf(root.get('Start Time')),
    finished: timeOf(root.get('Completed At')),
    images: images(root.child('Pod Template')),
  };
}

function countIn(root: Described, key: string, word = ''): Cited<number> | undefined {
  const number = new RegExp(`(\\d+)${word && ` ${word}`}`).exec(root.get(key).text() ?? '')?.[1];
  return cited(number === undefined ? undefined : Number(number), root.get(key));
}

/** "Running" counts pods that are not ready too, so it shows only a shortfall. */
function replicated(root: Described): Partial<WorkloadFacts> {
  const desired = countIn(root, 'Replicas', 'desired');
  const running = countIn(root, 'Pods Status', 'Running');
  const isShort = running && desired && (running.value < desired.value || desired.value === 0);
  return {
    desired,
    ready: countIn(root, 'Replicas', 'available') ?? (isShort ? running : undefined),
    updated: countIn(root, 'Replicas', 'updated'),
    images: images(root.child('Pod Template')),
  };
}

function daemonSet(root: Described): Partial<WorkloadFacts> {
  return {
    desired: countIn(root, 'Desired Number of Nodes Scheduled'),
    ready: countIn(root, 'Number of Nodes Scheduled with Available Pods'),
    updated: countIn(root, 'Number of Nodes Scheduled with Up-to-date Pods'),
    images: images(root.child('Pod Template')),
  };
}

function budget(root: Described): Partial<BudgetFacts> {
  const status = root.get('Status');
  const selector = root.get('Selector');
  const pairs = [...(selector.text() ?? '').matchAll(/([\w./-]+)=([\w.-]*)/g)];
  return {
    allowed: cited(numberOf(status.get('Allowed disruptions')), status.get('Allowed disruptions')),
    expectedPods: numberOf(status.get('Total')),
    selector: pairs.map(([, key = '', value = '']) => ({
      key,
      operator: 'In',
      values: [value],
      cite: selector.cite(),
    })),
  };
}

const phase = (root: Described): Partial<ObjectFacts> => ({ state: citedText(root.get('Status')) });

/** Each kind with keys of which its description has at least one, and no earlier kind's has any. */
export const DESCRIBED_KINDS: [kind: string, keys: string[], read: (root: Described) => Partial<ObjectFacts>][] = [
  ['Node', ['Roles', 'Unschedulable', 'System Info'], node],
  ['Job', ['Pods Statuses'], job],
  ['DaemonSet', ['Desired Number of Nodes Scheduled'], daemonSet],
  ['Deployment', ['StrategyType', 'NewReplicaSet'], replicated],
  ['StatefulSet', ['Update Strategy', 'Volume Claims'], replicated],
  ['ReplicaSet', ['Pods Status'], replicated],
  ['Pod', ['Node', 'Containers', 'QoS Class'], pod],
  ['PodDisruptionBudget', ['Min available', 'Max unavailable'], budget],
  ['PersistentVolume', ['Reclaim Policy'], phase],
  ['PersistentVolumeClaim', ['Used By', 'Mounted By'], phase],
];
