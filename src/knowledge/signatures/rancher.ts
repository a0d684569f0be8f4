// Source, as of DATA_DATE: cmd/agent and pkg/capr/planner in rancher/rancher, rancher/remotedialer,
// and rancher/system-upgrade-controller.
import type { Signature } from './signature.js';

export const RANCHER_SIGNATURES = {
  'agent-version': {
    literals: ['Rancher agent version'],
    pattern: /Rancher agent version (?<version>\S+) is starting/,
  },
  'agent-connecting': { literals: ['Connecting to proxy'] },
  'agent-connected': { literals: ['Connected to proxy'] },
  'agent-failing': {
    literals: [
      'Failed to connect to proxy',
      'Remotedialer proxy error',
      'Error writing ping',
      '/ping is not accessible',
      'does not match given --ca-checksum',
      'Could not securely connect to',
      'CATTLE_CA_CHECKSUM is set but',
      'Strict CA verification is enabled but',
      'Certificate chain is not complete',
    ],
  },
  'rancher-version': { literals: ['Rancher version '], pattern: /Rancher version (?<version>v\S+) .{0,80}is starting/ },
  'channel-unresolved': {
    literals: ["error syncing '"],
    pattern:
      /error syncing '[\w-]+\/(?<plan>[\w.-]+)': handler system-upgrade.{0,20}: (?:Get|unexpected response|cannot resolve)/,
  },
  'object-changed': { literals: [' patched', 'controller scaled'], pattern: /\/\S+ (?:patched|scaled)\s*$/ },
  planner: {
    literals: ['[planner] rkecluster'],
    pattern: /rkecluster (?<namespace>[\w-]+)\/(?<cluster>[\w.-]+):? (?:waiting: )?(?<step>.{1,300})/,
  },
} satisfies Record<string, Signature>;
