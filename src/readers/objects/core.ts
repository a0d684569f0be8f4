import { kindId } from '../../knowledge/kinds.js';
import type { Field } from '../../parsers/field.js';
import { highest, present } from '../../support/collections.js';
import type { BudgetFacts, EventFacts, NodeFacts, ObjectFacts } from '../facts.js';
import { DRAIN_FAILURE, rolesIn } from '../node-labels.js';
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
  timeOf,
} from './fields.js';

export function readNode(root: Field, _kind: string, { labels }: ObjectFacts): Partial<NodeFacts> {
  const status = root.get('status');
  const info = status.get('nodeInfo');
  const annotations = root.get('metadata').get('annotations');
  const conditions = conditionsOf(status, (type, state) => (type === 'Ready') === (state === 'True'));
  const ready = conditions.find(({ type }) => type === 'Ready');
  const unschedulable = root.get('spec').get('unschedulable');
  const annotation = annotations.entries().find(([, value]) => DRAIN_FAILURE.test(value.text() ?? ''))?.[1];
  const condition = conditions.find(({ message }) => DRAIN_FAILURE.test(message ?? ''));
  return {
    conditions,
    ready: ready && { value: ready.status === 'True', cite: ready.cite },
    cordoned: root.get('spec').exists || ready ? cited(isTrue(unschedulable), unschedulable) : undefined,
    version: citedVersion(info.get('kubeletVersion')),
    roles: labels && rolesIn(labels),
    bootId: citedText(info.get('bootID')),
    runtime: citedText(info.get('containerRuntimeVersion')),
    os: textOf(info.get('osImage')),
    addresses: present(
      status
        .get('addresses')
        .items()
        .map((address) => textOf(address.get('address'))),
    ),
    drainFailure: annotation
      ? citedText(annotation)
      : condition && { value: condition.message ?? '', cite: condition.cite },
    provisionedCluster: citedText(annotations.get('cluster.x-k8s.io/cluster-name')),
  };
}

export function readPhase(root: Field): Partial<ObjectFacts> {
  return { state: citedText(root.get('status').get('phase')) };
}

export function readApiService(root: Field): Partial<ObjectFacts> {
  const available = conditionsOf(root.get('status'), (_, state) => state === 'True').find(
    ({ type }) => type === 'Available',
  );
  const service = root.get('spec').get('service');
  const name = textOf(service.get('name'));
  return {
    state: available && {
      value: available.status === 'True' ? 'True' : `${available.status} (${available.reason})`,
      cite: available.cite,
    },
    owner: name ? { kind: 'Service', name: `${textOf(service.get('namespace'))}/${name}` } : undefined,
  };
}

export function readService(root: Field): Partial<ObjectFacts> {
  const type = root.get('spec').get('type');
  const isWaiting =
    textOf(type) === 'LoadBalancer' && root.get('status').get('loadBalancer').get('ingress').items().length === 0;
  return { state: cited(isWaiting ? 'LoadBalancer without address' : textOf(type), type, false) };
}

export function readIngress(root: Field): Partial<ObjectFacts> {
  const addresses = root.get('status').get('loadBalancer').get('ingress');
  return { state: cited(addresses.items().length > 0 ? 'has an address' : 'has no address', addresses, false) };
}

export function readStorageClass(root: Field): Partial<ObjectFacts> {
  const mark = root.get('metadata').get('annotations').get('storageclass.kubernetes.io/is-default-class');
  return { state: cited(isTrue(mark) ? 'default' : 'not default', mark, false) };
}

export function readBudget(root: Field): Partial<BudgetFacts> {
  const status = root.get('status');
  const allowed = status.get('disruptionsAllowed');
  return {
    allowed: cited(numberOf(allowed), allowed),
    expectedPods: numberOf(status.get('expectedPods')),
    selector: selectorOf(root.get('spec').get('selector')),
  };
}

export function readEvent(root: Field): EventFacts {
  const involved = root.get('involvedObject');
  const either = (core: string, newer: string): Field => root.get(involved.exists ? core : newer);
  const about = involved.exists ? involved : root.get('regarding');
  const metadata = root.get('metadata');
  const message = either('message', 'note');
  const series = root.get('series');
  const isWarning = root.get('type').text() === 'Warning';
  const firstTime = timeOf(firstOf(either('firstTimestamp', 'deprecatedFirstTimestamp'), root.get('eventTime')));
  return {
    id: `${textOf(metadata.get('namespace'))}/${textOf(metadata.get('name'))}`,
    about: {
      kind: kindId(textOf(about.get('kind')) ?? '', textOf(about.get('apiVersion'))),
      namespace: textOf(about.get('namespace')),
      name: textOf(about.get('name')) ?? '',
    },
    isWarning,
    reason: textOf(root.get('reason')) ?? '',
    message: textOf(message) ?? '',
    count: numberOf(series.get('count')) ?? numberOf(either('count', 'deprecatedCount')) ?? 1,
    time: highest([
      timeOf(series.get('lastObservedTime')),
      timeOf(either('lastTimestamp', 'deprecatedLastTimestamp')),
      firstTime,
    ]),
    firstTime,
    cite: message.cite(isWarning),
  };
}
