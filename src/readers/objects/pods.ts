import { UPGRADE_IMAGE } from '../../knowledge/platform.js';
import type { Field } from '../../parsers/field.js';
import { present } from '../../support/collections.js';
import type { JobFacts, PodFacts, WorkloadFacts } from '../facts.js';
import { type ContainerState, summarizePod } from '../pod-status.js';
import { cited, citedText, conditionsOf, imagesOf, isTrue, numberOf, textOf, timeOf } from './fields.js';

function containerState(status: Field): ContainerState {
  const ready = isTrue(status.get('ready'));
  const restarts = numberOf(status.get('restartCount')) ?? 0;
  if (ready && status.get('state').get('running').exists)
    return { name: '', ready, restarts, state: 'running', cite: () => status.cite(true) };
  const [name, state] = status.get('state').entries()[0] ?? [];
  const common = { name: textOf(status.get('name')) ?? '', ready, restarts };
  if (!state) return { ...common, cite: () => status.cite(true) };
  const reason = state.get('reason');
  const cite = (): ReturnType<Field['cite']> => reason.cite(true);
  if (name === 'running') return { ...common, state: 'running', started: timeOf(state.get('startedAt')), cite };
  const isLooping = textOf(reason) === 'CrashLoopBackOff';
  return {
    ...common,
    state: name === 'waiting' ? 'waiting' : 'terminated',
    reason: textOf(reason),
    exitCode: numberOf(state.get('exitCode')),
    finished: timeOf(state.get('finishedAt')),
    message: citedText((isLooping ? status.get('lastState').get('terminated') : state).get('message')),
    cite,
  };
}

export function readPod(root: Field): Partial<PodFacts> {
  const spec = root.get('spec');
  const status = root.get('status');
  const containers = spec.get('containers').items();
  const conditions = status.get('conditions').items();
  const condition = (type: string): Field | undefined => conditions.find((each) => each.get('type').text() === type);
  const readiness = condition('Ready');
  const phase = status.get('phase');
  const word = textOf(phase);
  const pod: Partial<PodFacts> =
    word === undefined
      ? {}
      : summarizePod({
          phase: word,
          reason: textOf(status.get('reason')),
          isDeleting: textOf(root.get('metadata').get('deletionTimestamp')) !== undefined,
          ready: readiness && isTrue(readiness.get('status')),
          init: status.get('initContainerStatuses').items().map(containerState),
          containers: status.get('containerStatuses').items().map(containerState),
          cite: (withContext) => phase.cite(withContext),
        });
  pod.node = textOf(spec.get('nodeName'));
  pod.images = imagesOf(containers, false);
  const hostPorts = present(
    containers.flatMap((container) =>
      container
        .get('ports')
        .items()
        .map((port) => numberOf(port.get('hostPort'))),
    ),
  );
  if (hostPorts.length > 0) pod.hostPorts = hostPorts;
  if (pod.ready) return pod;
  const scheduling = condition('PodScheduled');
  pod.detail ??= (scheduling && citedText(scheduling.get('message'))) ?? citedText(status.get('message'));
  pod.unreadySince = readiness && timeOf(readiness.get('lastTransitionTime'));
  return pod;
}

export const podTemplateContainers = (root: Field): Field[] =>
  root.get('spec').get('template').get('spec').get('containers').items();

export function readJob(root: Field): Partial<JobFacts> {
  const status = root.get('status');
  const conditions = conditionsOf(status).filter((condition) => condition.status === 'True');
  const ending = conditions.find(({ type }) => /^(?:Complete|SuccessCriteriaMet|Failed|FailureTarget)$/.test(type));
  const succeeded = status.get('succeeded');
  const images = imagesOf(podTemplateContainers(root), false);
  const isDone = (numberOf(succeeded) ?? 0) >= (numberOf(root.get('spec').get('completions')) ?? 1);
  return {
    conditions,
    images,
    finished: timeOf(status.get('completionTime')) ?? ending?.since,
    outcome: ending
      ? { value: ending.type.startsWith('Fail') ? 'failed' : 'complete', cite: ending.cite }
      : cited(
          isDone ? 'complete' : 'running',
          succeeded,
          images?.value.some((image) => UPGRADE_IMAGE.test(image)),
        ),
  };
}

const COUNTS: Record<string, [ready: string, updated: string]> = {
  DaemonSet: ['numberReady', 'updatedNumberScheduled'],
  ReplicaSet: ['readyReplicas', 'replicas'],
};

export function readWorkload(root: Field, kind: string): Partial<WorkloadFacts> {
  const status = root.get('status');
  const [readyKey, updatedKey] = COUNTS[kind] ?? ['readyReplicas', 'updatedReplicas'];
  const wanted = kind === 'DaemonSet' ? status.get('desiredNumberScheduled') : root.get('spec').get('replicas');
  const images = imagesOf(podTemplateContainers(root), false);
  if (!status.exists) return { desired: cited(numberOf(wanted), wanted), images };
  const desired = numberOf(wanted) ?? (kind === 'DaemonSet' ? undefined : (numberOf(status.get('replicas')) ?? 1));
  // The API leaves out a count of zero.
  const ready = numberOf(status.get(readyKey)) ?? 0;
  const updated = numberOf(status.get(updatedKey));
  const isUsual = desired !== 0 && ready === desired && updated === desired;
  const isOldStatefulSet =
    kind === 'StatefulSet' &&
    updated === undefined &&
    status.get('currentRevision').text() === status.get('updateRevision').text();
  const isShortened = updated === undefined && !status.get('observedGeneration').exists;
  return {
    desired: cited(desired, wanted, !isUsual),
    ready: cited(
      ready,
      status.get('unavailableReplicas').exists && ready === 0
        ? status.get('unavailableReplicas')
        : status.get(readyKey),
      !isUsual,
    ),
    updated: isOldStatefulSet || isShortened ? undefined : cited(updated ?? 0, status.get(updatedKey), !isUsual),
    conditions: isUsual ? undefined : conditionsOf(status),
    images,
  };
}
