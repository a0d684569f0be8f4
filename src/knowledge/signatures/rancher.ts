// Source, as of DATA_DATE: cmd/agent and pkg/capr/planner in rancher/rancher, and rancher/remotedialer.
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
  planner: {
    literals: ['[planner] rkecluster'],
    pattern: /rkecluster [\w-]+\/(?<cluster>[\w.-]+):? (?:waiting: )?(?<step>.{1,300})/,
  },
} satisfies Record<string, Signature>;
