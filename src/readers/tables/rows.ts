// From a row's cells to facts. A reader gives undefined for cells that cannot be a row of its kind.
import { kindOfResource } from '../../knowledge/kinds.js';
import type { Cite, Cited } from '../../support/cite.js';
import { present } from '../../support/collections.js';
import { parseAge } from '../../support/time.js';
import { parseKubernetesVersion, type Version } from '../../support/version.js';
import type {
  BudgetFacts,
  EventFacts,
  GitOpsFacts,
  JobFacts,
  NodeFacts,
  ObjectFacts,
  PlanFacts,
  PodFacts,
  ReleaseFacts,
  WorkloadFacts,
} from '../facts.js';
import { deliveriesIn } from '../fleet-message.js';
import { parseLabels } from '../node-labels.js';

export class Row {
  constructor(
    private readonly columns: readonly string[],
    private readonly cells: readonly string[],
    readonly cite: Cite,
    readonly labelColumns: readonly string[] = [],
  ) {}

  has(column: string): boolean {
    return this.columns.includes(column);
  }

  /** Undefined for a blank cell or a filler. */
  get(column: string): string | undefined {
    const cell = this.cells[this.columns.lastIndexOf(column)];
    return cell === undefined || /^(?:<(?:none|unknown|unset|nil|no value)>|null|)$/.test(cell) ? undefined : cell;
  }

  cited<T>(value: T | undefined): Cited<T> | undefined {
    return value === undefined ? undefined : { value, cite: this.cite };
  }

  number(column: string): number | undefined {
    return this.has(column) && /^\d*$/.test(this.get(column) ?? '') ? Number(this.get(column) ?? 0) : undefined;
  }

  ratio(column: string): [number, number] | undefined {
    const match = /^(\d+)\/(\d+)/.exec(this.get(column) ?? '');
    return match ? [Number(match[1]), Number(match[2])] : undefined;
  }

  version(): Cited<Version> | undefined {
    return this.cited(parseKubernetesVersion(this.get('VERSION')));
  }

  images(): Cited<string[]> | undefined {
    return this.cited(this.get('IMAGE')?.split(/[, ]/));
  }

  /** The cells that `-L` added, which come last but for LABELS. */
  someLabels(): Map<string, string> | undefined {
    const first = this.columns.length - this.labelColumns.length - (this.has('LABELS') ? 1 : 0);
    return this.labelColumns.length > 0
      ? new Map(this.labelColumns.map((key, i) => [key, this.cells[first + i] ?? '']))
      : undefined;
  }
}

function node(row: Row): Partial<NodeFacts> | undefined {
  const written = row.get('STATUS');
  const status = /^(Ready|NotReady|Unknown)(,SchedulingDisabled)?$/.exec(written ?? '');
  if (row.has('ROLES') && row.has('STATUS') && !status) return undefined;
  const condition = [row.get('CONDITION'), row.get('READY'), written].find((cell) =>
    /^(?:True|False|Unknown)$/.test(cell ?? ''),
  );
  // A custom STATUS column is often the last condition's type, which reads Ready whatever its status.
  const isKubectls = status && (row.has('AGE') || written !== 'Ready');
  const cordoned = row.has('CORDONED')
    ? /^(?:true|cordoned|yes|unschedulable|SchedulingDisabled)$/i.test(row.get('CORDONED') ?? '')
    : undefined;
  return {
    ready: row.cited(isKubectls ? status[1] === 'Ready' : condition === undefined ? undefined : condition === 'True'),
    cordoned: row.cited(cordoned ?? (isKubectls ? status[2] !== undefined : undefined)),
    version: row.version(),
    roles: row.has('ROLES') ? (row.get('ROLES')?.split(',') ?? []) : undefined,
    someLabels: row.someLabels(),
    bootId: row.cited(row.get('BOOT-ID')?.match(/^[0-9a-f-]{32,36}$/)?.[0]),
    runtime: row.cited(row.get('CONTAINER-RUNTIME')),
    os: row.get('OS-IMAGE'),
    addresses: row.has('INTERNAL-IP') ? present([row.get('INTERNAL-IP'), row.get('EXTERNAL-IP')]) : undefined,
  };
}

function pod(row: Row): Partial<PodFacts> | undefined {
  const counts = row.ratio('READY');
  const flags = /^(?:true|false)(?:,(?:true|false))*$/i.exec(row.get('READY') ?? row.get('CONDITION') ?? '')?.[0];
  const ready = counts ? counts[0] === counts[1] : flags ? !/false/i.test(flags) : undefined;
  const word = row.get('WAITING')?.split(',')[0] ?? row.get('STATUS') ?? row.get('PHASE');
  if ((row.has('AGE') && row.has('RESTARTS') && !counts) || (word && !/^[A-Za-z]/.test(word))) return undefined;
  return {
    // A phase of Running says nothing about a pod's containers.
    status: row.cited(
      word === 'Succeeded' ? 'Completed' : word === 'Running' && ready === undefined ? undefined : word,
    ),
    ready,
    restarts: row.has('RESTARTS') ? Number.parseInt(row.get('RESTARTS') ?? '0', 10) : undefined,
    node: row.get('NODE'),
    images: row.images(),
  };
}

function job(row: Row): Partial<JobFacts> {
  const [done = 0, wanted = 1] = row.ratio('COMPLETIONS') ?? [];
  const status = row.get('STATUS') ?? '';
  const outcome =
    /^(?:Complete|Success)/.test(status) || done >= wanted
      ? 'complete'
      : status.startsWith('Fail')
        ? 'failed'
        : status
          ? 'running'
          : 'unfinished';
  return {
    outcome: row.has('COMPLETIONS') ? row.cited(outcome) : undefined,
    seconds: parseAge(row.get('DURATION')),
    images: row.images(),
  };
}

function workload(row: Row): Partial<WorkloadFacts> | undefined {
  const [ready = row.number('READY') ?? row.number('AVAILABLE'), desired = row.number('DESIRED')] =
    row.ratio('READY') ?? [];
  if (row.has('AGE') && row.has('READY') && (ready === undefined || desired === undefined)) return undefined;
  return {
    ready: row.cited(ready),
    desired: row.cited(desired),
    updated: row.cited(row.number('UP-TO-DATE')),
    images: row.images(),
  };
}

function plan(row: Row): Partial<PlanFacts> {
  const complete = row.get('COMPLETE');
  return {
    version: row.version(),
    channel: row.cited(row.get('CHANNEL')),
    image: row.get('IMAGE'),
    complete: row.cited(complete === undefined ? undefined : complete === 'True'),
    progress: row.cited(row.get('MESSAGE')),
    applying: row.has('APPLYING') ? row.cited(row.get('APPLYING')?.match(/[\w.-]+/g) ?? []) : undefined,
  };
}

function bundle(row: Row): Partial<GitOpsFacts> {
  const [ready = 0, wanted = 0] = row.ratio('BUNDLEDEPLOYMENTS-READY') ?? [];
  const message = row.get('STATUS');
  const isReady = ready >= wanted && !message && (!row.has('DEPLOYED') || row.get('DEPLOYED') === 'True');
  const troubles = isReady
    ? []
    : deliveriesIn(message ?? '', row.cite, / modified | missing| extra/.test(message ?? '') ? 'Modified' : 'NotReady');
  return { state: troubles[0]?.state ?? row.cited('Ready'), troubles };
}

function application(row: Row): Partial<GitOpsFacts> {
  const [sync = 'Unknown', health = 'Unknown'] = [row.get('SYNC STATUS'), row.get('HEALTH STATUS')];
  const state = {
    value: !/^(?:Healthy|Suspended)$/.test(health) ? health : sync === 'Synced' ? 'Ready' : sync,
    cite: row.cite,
  };
  return { state, troubles: state.value === 'Ready' ? [] : [{ state, drifts: [] }] };
}

const phase = (row: Row): Partial<ObjectFacts> => ({ state: row.cited(row.get('STATUS') ?? row.get('PHASE')) });

const READERS: Record<string, (row: Row) => Partial<ObjectFacts> | undefined> = {
  Node: node,
  Pod: pod,
  Job: job,
  Deployment: workload,
  DaemonSet: workload,
  StatefulSet: workload,
  ReplicaSet: workload,
  Plan: plan,
  Bundle: bundle,
  BundleDeployment: bundle,
  Application: application,
  Namespace: phase,
  PersistentVolume: phase,
  PersistentVolumeClaim: phase,
  InstanceGroup: (row) => (/^(?:Ready|NeedsUpdate)$/.test(row.get('STATUS') ?? '') ? phase(row) : undefined),
  HelmRelease: (row): Partial<ReleaseFacts> => ({ ...phase(row), chart: row.cited(row.get('CHART')) }),
  PodDisruptionBudget: (row): Partial<BudgetFacts> => ({ allowed: row.cited(row.number('ALLOWED DISRUPTIONS')) }),
  APIService: (row) => ({
    state: row.cited(row.get('AVAILABLE')),
    owner: row.get('SERVICE')?.includes('/') ? { kind: 'Service', name: row.get('SERVICE') ?? '' } : undefined,
  }),
  Service: (row) => ({
    state: row.cited(row.get('EXTERNAL-IP') === '<pending>' ? 'LoadBalancer without address' : row.get('TYPE')),
  }),
  Endpoints: (row) => ({ state: row.cited(row.get('ENDPOINTS') ? 'has addresses' : 'none') }),
};

/** Splits `job.batch/name`. */
export function splitName(written: string): { kind?: string; name: string; hasPrefix: boolean } {
  const slash = written.indexOf('/');
  return slash < 0
    ? { name: written, hasPrefix: false }
    : { kind: kindOfResource(written.slice(0, slash)), name: written.slice(slash + 1), hasPrefix: true };
}

export function objectOfRow(row: Row, kind: string): ObjectFacts | undefined {
  const { name } = splitName(row.get('NAME') ?? '');
  const facts = name ? (READERS[kind] ?? (() => ({})))(row) : undefined;
  const labels = row.has('LABELS') ? parseLabels(row.get('LABELS')?.split(',') ?? []) : undefined;
  return (
    facts && {
      kind,
      name,
      namespace: row.get('NAMESPACE'),
      cite: row.cite,
      age: parseAge(row.get('AGE')),
      labels,
      ...facts,
    }
  );
}

/** Reads `5m`, or `5m (x3 over 9m)`. */
export function eventAges(written = ''): Pick<EventFacts, 'age' | 'firstAge' | 'count'> {
  const repeats = /\(x(\d+) over (\w+)\)/.exec(written);
  return { age: parseAge(written), firstAge: parseAge(repeats?.[2]), count: Number(repeats?.[1] ?? 1) };
}

export function eventOfRow(row: Row, commandNamespace: string | undefined): EventFacts | undefined {
  const type = row.get('TYPE');
  if (type !== 'Normal' && type !== 'Warning') return undefined;
  const object = row.get('OBJECT') ?? '';
  const { kind = object.split('/')[0] ?? '', name } = splitName(object);
  const namespace = row.get('NAMESPACE') ?? commandNamespace;
  const [reason = '', message = ''] = [row.get('REASON'), row.get('MESSAGE')];
  const ages = eventAges(row.get('LAST SEEN'));
  return {
    id: `${namespace}/${row.get('NAME') ?? `${object} ${reason} ${message}`}`,
    about: { kind, name, namespace: kind === 'Node' ? undefined : namespace },
    isWarning: type === 'Warning',
    reason,
    message,
    age: ages.age,
    firstAge: ages.firstAge ?? parseAge(row.get('FIRST SEEN')),
    count: row.number('COUNT') ?? ages.count,
    cite: row.cite,
  };
}
