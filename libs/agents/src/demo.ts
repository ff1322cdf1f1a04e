import { fileURLToPath } from 'node:url';
import type { AgentProfile } from './profile.js';

const entry = fileURLToPath(new URL('../../../apps/demo-agent/src/main.js', import.meta.url));

export const demo: AgentProfile = {
  id: 'demo',
  name: 'Demo agent',
  scripted: true,
  stateVariable: 'DEMO_AGENT_STATE',
  launch: { command: process.execPath, args: [entry], env: {} },
};
