// An agent for the two things that the demo agent never does: it warns of its usage limit as Claude Code's
// adapter does, and it takes back a request for permission.
import { createInterface } from 'node:readline';

const sessionId = 'stand-in';
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const RESULTS = {
  initialize: { protocolVersion: 1, agentCapabilities: {} },
  'session/new': {
    sessionId,
    modes: { currentModeId: 'default', availableModes: [{ id: 'default', name: 'Ask first' }] },
  },
};

function play() {
  for (const status of ['allowed_warning', 'allowed']) {
    const message = { type: 'rate_limit_event', rate_limit_info: { status, utilization: 0.9 } };
    send({ method: '_claude/sdkMessage', params: { sessionId, message } });
  }
  const toolCall = { toolCallId: 'tests', title: 'Run the tests', kind: 'execute' };
  const options = [
    { optionId: 'yes', name: 'Allow', kind: 'allow_once' },
    { optionId: 'no', name: 'Deny', kind: 'reject_once' },
  ];
  send({ id: 'ask', method: 'session/request_permission', params: { sessionId, toolCall, options } });
}

let promptId;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (method === 'session/prompt') {
    promptId = id;
    play();
    // Later, since a request that is cancelled before it is read is never shown.
    setTimeout(() => send({ method: '$/cancel_request', params: { requestId: 'ask' } }), 1000);
  } else if (id === 'ask') send({ id: promptId, result: { stopReason: 'end_turn' } });
  else if (id !== undefined) send({ id, result: RESULTS[method] ?? {} });
}
