export const hostRefusals = {
  host_not_found: [404, 'No session-worker has run under this host name. Start one, or pick another host.'],
  host_offline: [409, 'The host does not answer. Start its session-worker, then try again.'],
  host_taken: [409, 'This host name belongs to another home. Set REPRISE_HOST to a name of its own.'],
  host_superseded: [409, 'A newer session-worker has taken over this host.'],
  agent_unreachable: [409, 'The agent could not be started. Run `reprise doctor`.'],
  agent_not_found: [404, 'No host has an agent with this id. Check it against the list of agents.'],
  host_read_failed: [409, 'The host could not read this.'],
} as const;
