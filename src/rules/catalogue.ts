import {
  agentDisconnected,
  agentStalledRollout,
  agentVersionSkew,
  provisioningStalled,
  retainedReplicaSets,
} from './agent/agent.js';
import { bindCleared, bindConflict, bindStale } from './bind/bind.js';
import { pdb } from './blocker/budgets.js';
import { imagePull, sandbox } from './blocker/pods.js';
import { webhook } from './blocker/webhook.js';
import { clusterAmbiguous, conflictingEvidence } from './capture/ambiguity.js';
import { containsCredentials, corruptArchive, snapshotInvalid, truncated } from './capture/files.js';
import { captureFailed, captureWarning, watchInterrupted } from './capture/stderr.js';
import { drift } from './gitops/drift.js';
import { gitOpsNotReady, reverted } from './gitops/state.js';
import { certExpired, etcdUnhealthy } from './node/control-plane.js';
import { criUnavailable } from './node/cri.js';
import { oldRuntimeInUse, orphanedShim, rebootUnproven } from './node/runtime.js';
import { serviceFailed, serviceNotStarted } from './node/services.js';
import { cordoned, drainFailed, notReady, offTarget, pressure } from './node/state.js';
import { competing, concurrency, noCordon, nodeSelection, workerNotGated } from './plan/design.js';
import {
  controllerScaledToZero,
  disabledByRancher,
  planIncomplete,
  planUnresolved,
  staleVersion,
} from './plan/progress.js';
import type { Rule } from './rule.js';
import { desiredActualMismatch, downgrade, minorHopSkipped } from './skew/hops.js';
import { component, controlPlaneSpread, kubeletNewer, kubeletTooOld, mixedNodeVersions } from './skew/policy.js';
import { endOfLife, rancherUnsupported, removedApi } from './skew/support.js';
import { needsUpdate, reconcileRequired, unsupportedVersion, validationFailed } from './tools/kops.js';
import { preflightIgnored, upgradeFailed, versionMismatch } from './tools/kubeadm.js';
import { releaseSkipped, taskFailed, unreleasedCheckout } from './tools/kubespray.js';
import { failed, stale, unverified } from './upgrade-pod/dead.js';
import { binaryReplaced, noOp, restartPending } from './upgrade-pod/host.js';
import { stuck } from './upgrade-pod/stuck.js';
import { preExisting, rolloutIncomplete, workloadNotReady } from './workload/controllers.js';
import { podFailing } from './workload/pods.js';
import { apiServiceUnavailable, releaseNotDeployed, volume } from './workload/services.js';

export const RULES: Rule[] = [
  minorHopSkipped,
  downgrade,
  desiredActualMismatch,
  kubeletNewer,
  kubeletTooOld,
  controlPlaneSpread,
  component,
  mixedNodeVersions,
  rancherUnsupported,
  endOfLife,
  removedApi,
  stale,
  failed,
  unverified,
  stuck,
  binaryReplaced,
  noOp,
  restartPending,
  bindStale,
  bindConflict,
  bindCleared,
  captureWarning,
  captureFailed,
  watchInterrupted,
  truncated,
  corruptArchive,
  snapshotInvalid,
  containsCredentials,
  clusterAmbiguous,
  conflictingEvidence,
  notReady,
  cordoned,
  drainFailed,
  offTarget,
  pressure,
  serviceFailed,
  serviceNotStarted,
  criUnavailable,
  orphanedShim,
  oldRuntimeInUse,
  rebootUnproven,
  certExpired,
  etcdUnhealthy,
  workloadNotReady,
  rolloutIncomplete,
  preExisting,
  podFailing,
  apiServiceUnavailable,
  volume,
  releaseNotDeployed,
  sandbox,
  imagePull,
  pdb,
  webhook,
  planIncomplete,
  planUnresolved,
  staleVersion,
  disabledByRancher,
  controllerScaledToZero,
  competing,
  concurrency,
  noCordon,
  workerNotGated,
  nodeSelection,
  drift,
  reverted,
  gitOpsNotReady,
  agentVersionSkew,
  agentStalledRollout,
  retainedReplicaSets,
  agentDisconnected,
  provisioningStalled,
  needsUpdate,
  reconcileRequired,
  unsupportedVersion,
  validationFailed,
  upgradeFailed,
  preflightIgnored,
  versionMismatch,
  taskFailed,
  unreleasedCheckout,
  releaseSkipped,
];
