import type { RealAgent } from './real-agent.js';

export const claude: RealAgent = {
  id: 'claude',
  env: (modelUrl) => ({
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_AUTOUPDATER: '1',
  }),
  home: () => ({ '.claude/settings.json': JSON.stringify({ promptSuggestionEnabled: false }) }),
  write: (file, content) => ({ name: 'Write', arguments: { file_path: file, content } }),
  run: (command) => ({ name: 'Bash', arguments: { command } }),
};
