import type { Field } from '../../parsers/field.js';
import { present } from '../../support/collections.js';
import { parseKubernetesVersion } from '../../support/version.js';
import type { Delivery, Drift, GitOpsFacts, ObjectFacts } from '../facts.js';
import { deliveriesIn, driftsIn } from '../fleet-message.js';
import { citedText, conditionsOf, isTrue, numberOf, textOf } from './fields.js';

function driftOf(item: Field, change: Field, fallback: string): Drift {
  const [kind = '', name = '', namespace] = ['kind', 'name', 'namespace'].map((key) => textOf(item.get(key)));
  return { kind, name, namespace, change: textOf(change) ?? fallback, cite: change.cite(true) };
}

const modifiedIn = (holder: Field): Drift[] =>
  holder
    .get('modifiedStatus')
    .items()
    .map((item) => driftOf(item, item.get('patch'), isTrue(item.get('missing')) ? 'missing' : 'extra'));

function deploymentState(spec: Field, status: Field, isDeployed: boolean): string {
  const wanted = textOf(spec.get('deploymentID'));
  if (wanted && wanted !== textOf(status.get('appliedDeploymentID'))) return isDeployed ? 'WaitApplied' : 'ErrApplied';
  if (!isTrue(status.get('ready'))) return 'NotReady';
  if (wanted && (textOf(spec.get('stagedDeploymentID')) ?? wanted) !== wanted) return 'OutOfSync';
  return isTrue(status.get('nonModified')) ? 'Ready' : 'Modified';
}

export function readBundleDeployment(root: Field, _kind: string, { labels, name }: ObjectFacts): Partial<GitOpsFacts> {
  const status = root.get('status');
  const failing = conditionsOf(status, (_, state) => state === 'True').filter(
    (condition) => condition.status === 'False',
  );
  const display = status.get('display').get('state');
  const state = {
    value: deploymentState(root.get('spec'), status, !failing.some(({ type }) => type === 'Deployed')),
    cite: display.cite(true),
  };
  const cluster = labels?.get('fleet.cattle.io/cluster');
  const said = failing.find(({ message }) => message);
  const listed = modifiedIn(status);
  const drifts = listed.length === 0 && said ? driftsIn(said.message ?? '', said.cite) : listed;
  return {
    state,
    cluster,
    bundle: {
      namespace: labels?.get('fleet.cattle.io/bundle-namespace'),
      name: labels?.get('fleet.cattle.io/bundle-name') ?? name,
    },
    troubles: state.value === 'Ready' ? [] : [{ cluster, state, message: said?.message, drifts }],
  };
}

function planVersionsIn(resource: Field): GitOpsFacts['planVersions'] {
  const content = resource.get('content');
  const text = textOf(resource.get('encoding')) ? '' : (content.text() ?? '');
  if (!text.includes('kind: Plan')) return [];
  return present(
    text.split(/^---/m).map((part) => {
      const name = /^ {2}name: "?([\w.-]+)/m.exec(part)?.[1];
      const version = parseKubernetesVersion(/^ {2}version: "?([\w.+-]+)/m.exec(part)?.[1]);
      return /^kind: Plan$/m.test(part) && name && version && { value: { name, version }, cite: content.cite(false) };
    }),
  );
}

export function readBundle(root: Field): Partial<GitOpsFacts> {
  const status = root.get('status');
  const summary = status.get('summary');
  const ready = conditionsOf(status, (_, state) => state === 'True').find(({ type }) => type === 'Ready');
  const listed = summary
    .get('nonReadyResources')
    .items()
    .map(
      (item): Delivery => ({
        cluster: textOf(item.get('name'))?.split('/').at(-1),
        state: citedText(item.get('bundleState')) ?? { value: 'NotReady', cite: item.cite(true) },
        message: textOf(item.get('message')),
        drifts: modifiedIn(item),
      }),
    );
  const isShort =
    (numberOf(summary.get('ready')) ?? 0) < (numberOf(summary.get('desiredReady')) ?? 0) || ready?.status === 'False';
  const cite = ready?.cite ?? summary.cite(true);
  const troubles =
    listed.length === 0 && isShort
      ? deliveriesIn(ready?.message ?? '', cite, textOf(status.get('display').get('state')) ?? 'NotReady')
      : listed;
  return {
    state: ready || summary.exists ? (troubles[0]?.state ?? { value: 'Ready', cite }) : undefined,
    troubles,
    planVersions: root
      .get('spec')
      .get('resources')
      .items()
      .flatMap((resource) => planVersionsIn(resource) ?? []),
  };
}

export function readApplication(root: Field): Partial<GitOpsFacts> {
  const status = root.get('status');
  const sync = citedText(status.get('sync').get('status'));
  const health = citedText(status.get('health').get('status'));
  const operation = status.get('operationState');
  const phase = citedText(operation.get('phase'));
  const error = conditionsOf(status).find(({ type }) => type.endsWith('Error'));
  const drifts = status
    .get('resources')
    .items()
    .filter((item) => item.get('status').text() === 'OutOfSync')
    .map((item) => driftOf(item, item.get('status'), ''));
  const state = present([
    error && { value: error.type, cite: error.cite },
    phase &&
      /^(?:Failed|Error)$/.test(phase.value) &&
      sync?.value !== 'Synced' && { ...phase, value: `Sync ${phase.value}` },
    health && !/^(?:Healthy|Suspended)$/.test(health.value) && health,
    sync?.value !== 'Synced' && sync,
  ])[0];
  const destination = root.get('spec').get('destination');
  const isHere = /kubernetes\.default\.svc|^in-cluster$|^$/.test(
    textOf(destination.get('server')) ?? textOf(destination.get('name')) ?? '',
  );
  const cluster = isHere ? undefined : (textOf(destination.get('name')) ?? textOf(destination.get('server')));
  return {
    state: state ?? (sync && { ...sync, value: 'Ready' }),
    cluster,
    troubles: state ? [{ cluster, state, message: error?.message ?? textOf(operation.get('message')), drifts }] : [],
  };
}
