import type { AgentProfile } from './profile.js';

export const claude: AgentProfile = {
  id: 'claude',
  name: 'Claude Code',
  // Pinned: on Node 20, npm would otherwise pick a far older release without saying so.
  adapter: {
    package: '@agentclientprotocol/claude-agent-acp',
    version: '0.101.0',
    program: 'claude-agent-acp',
  },
  ownProgram: 'claude',
  login: 'Run `claude /login` on its host, or set ANTHROPIC_API_KEY.',
};
