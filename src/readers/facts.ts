// What can be known of an object, whatever form it was printed in. A field that is absent was not shown.
import type { Cite, Cited } from '../support/cite.js';
import type { Version } from '../support/version.js';

export type Labels = ReadonlyMap<string, string>;

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  since?: number;
  cite: Cite;
}

export interface Requirement {
  key: string;
  operator: string;
  values: string[];
  cite: Cite;
}

export interface ObjectFacts {
  /** An id from `knowledge/kinds`. */
  kind: string;
  name: string;
  namespace?: string;
  cite: Cite;
  uid?: string;
  resourceVersion?: number;
  created?: number;
  /** Seconds, as printed. */
  age?: number;
  /** What its events show, when no age is printed. */
  leastAge?: number;
  labels?: Labels;
  owner?: { kind: string; name: string };
  /** Fleet, Argo CD, Flux or Helm. */
  managedBy?: Cited<string>;
  /** One word for kinds with a simple state, such as a claim's phase. */
  state?: Cited<string>;
  conditions?: Condition[];
  /** A row without header or command, which may be about something else. */
  isGuess?: boolean;
}

export interface NodeFacts extends ObjectFacts {
  ready?: Cited<boolean>;
  cordoned?: Cited<boolean>;
  version?: Cited<Version>;
  roles?: string[];
  /** From `-L`. An empty value means that the node lacks the label. */
  someLabels?: Labels;
  bootId?: Cited<string>;
  runtime?: Cited<string>;
  os?: string;
  addresses?: string[];
  drainFailure?: Cited<string>;
  provisionedCluster?: Cited<string>;
}

export interface PodFacts extends ObjectFacts {
  /** As in kubectl's STATUS column. */
  status?: Cited<string>;
  ready?: boolean;
  /** What a container or the scheduler says about a status that is not Running. */
  detail?: Cited<string>;
  unreadySince?: number;
  restarts?: number;
  node?: string;
  images?: Cited<string[]>;
  initContainer?: { name: string; since?: number };
  finished?: number;
  hostPorts?: number[];
}

export interface JobFacts extends ObjectFacts {
  /** `unfinished` is a table's 0/1, which may be running or failed. */
  outcome?: Cited<'complete' | 'failed' | 'running' | 'unfinished'>;
  finished?: number;
  seconds?: number;
  images?: Cited<string[]>;
}

export interface WorkloadFacts extends ObjectFacts {
  desired?: Cited<number>;
  ready?: Cited<number>;
  updated?: Cited<number>;
  images?: Cited<string[]>;
}

export interface PlanSpec {
  concurrency?: Cited<number>;
  cordons: boolean;
  drains: boolean;
  selector?: Requirement[];
  /** The Plan that its `prepare` step waits on; empty if the step names none. */
  gate?: Cited<string>;
  serviceAccount?: string;
  /** Its `cordon` line, or else its first. */
  cite: Cite;
}

export interface PlanFacts extends ObjectFacts {
  /** What the spec asks for, or else what its channel resolved to. */
  version?: Cited<Version>;
  resolvedVersion?: Version;
  channel?: Cited<string>;
  image?: string;
  hash?: string;
  complete?: Cited<boolean>;
  /** The message beside a Complete that is not True. */
  progress?: Cited<string>;
  applying?: Cited<string[]>;
  spec?: PlanSpec;
}

export interface BudgetFacts extends ObjectFacts {
  allowed?: Cited<number>;
  expectedPods?: number;
  selector?: Requirement[];
}

/** Rancher's three kinds of Cluster, its RKEControlPlane, and kOps's Cluster. */
export interface ClusterFacts extends ObjectFacts {
  managementName?: string;
  displayName?: string;
  desired?: Cited<Version>;
  actual?: Cited<Version>;
  agentImage?: Cited<string>;
  nodeCount?: number;
  drains?: boolean;
  isVersionUnmanaged?: boolean;
  /** Where Fleet keeps this cluster's bundle deployments. */
  deploymentNamespace?: string;
}

export interface Drift {
  kind: string;
  namespace?: string;
  name: string;
  /** A merge patch from live to desired, or a word such as "missing". */
  change: string;
  cite: Cite;
}

/** One cluster's share of a Fleet bundle, or all of an Argo CD application. */
export interface Delivery {
  cluster?: string;
  state: Cited<string>;
  message?: string;
  drifts: Drift[];
}

export interface GitOpsFacts extends ObjectFacts {
  /** Those that are not ready, or that drift. */
  troubles?: Delivery[];
  cluster?: string;
  bundle?: { namespace?: string; name: string };
  /** Versions of the Plans in a bundle's files, before any overlay or template. */
  planVersions?: Cited<{ name: string; version: Version }>[];
}

export interface ReleaseFacts extends ObjectFacts {
  chart?: Cited<string>;
}

export interface EventFacts {
  id: string;
  about: { kind: string; namespace?: string; name: string };
  isWarning: boolean;
  reason: string;
  message: string;
  count: number;
  time?: number;
  firstTime?: number;
  age?: number;
  firstAge?: number;
  cite: Cite;
}

export interface ApiUse {
  subject: Pick<ObjectFacts, 'kind' | 'namespace' | 'name'>;
  apiVersion: string;
  removedIn: number;
  sign: 'manifest' | 'last-applied' | 'managed-fields';
  cite: Cite;
}
