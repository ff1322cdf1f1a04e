// Loading these is most of the agent's start, so the snapshot holds them already loaded.
import '@agentclientprotocol/sdk/unstable';
import '@modelcontextprotocol/client';
import { startupSnapshot } from 'node:v8';

// The agent's own modules read their environment, so they load in each process.
startupSnapshot.setDeserializeMainFunction(() => import('../../../apps/demo-agent/src/main.js'));
