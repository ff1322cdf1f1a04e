import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { LLMock, type ChatCompletionRequest, type FixtureResponse } from '@copilotkit/aimock';
import { onTestFinished } from 'vitest';

export interface ToolUse {
  name: string;
  arguments: object;
}

/** Every scripted answer claims this usage. */
export const USAGE = { input_tokens: 1000, output_tokens: 100 };

/** What the model does, one answer after another: it calls a tool, or ends the turn with a text. */
type Answer = ToolUse | string;
/** A function is given the prompt, as JSON. */
type Scripted = Answer | ((prompt: string) => Answer);

/** Free, so that a turn's cost does not depend on when the agent asks for one. */
const TITLE = { content: 'A title', usage: { input_tokens: 0, output_tokens: 0 } };

function responseOf(answer: Answer): FixtureResponse {
  if (typeof answer === 'string') return { content: answer, usage: USAGE };
  return { toolCalls: [{ name: answer.name, arguments: JSON.stringify(answer.arguments) }], usage: USAGE };
}

/** A scripted model on loopback, which speaks each provider's API. */
export async function startModelServer() {
  const scripts: { cue: string; answers: Scripted[] }[] = [];
  /** The bodies as the agent sent them. The mock's own record leaves out fields such as effort. */
  const bodies: string[] = [];

  // Agents also ask for titles and the like, at any moment, so answers go by content and not by order.
  function answer({ messages }: ChatCompletionRequest): Answer {
    for (const [index, { role, content }] of [...messages.entries()].reverse()) {
      const script = role === 'user' && scripts.find(({ cue }) => JSON.stringify(content).includes(cue));
      const given = messages.slice(index).filter((message) => message.role === 'assistant').length;
      if (!script) continue;
      const next = script.answers[given] ?? 'The script has no more answers.';
      return typeof next === 'function' ? next(JSON.stringify(content)) : next;
    }
    return 'No script matches this prompt.';
  }

  const mock = new LLMock({ host: '127.0.0.1', port: 0, chunkSize: 8 });
  await mock
    .on({ predicate: () => true }, (asked) => (asked.tools?.length ? responseOf(answer(asked)) : TITLE))
    .start();

  const recorder = createServer((incoming, outgoing) => {
    const hangUp = () => outgoing.destroy();
    buffer(incoming).then((body) => {
      bodies.push(body.toString());
      request(`${mock.url}${incoming.url}`, {
        method: incoming.method,
        headers: incoming.headers,
        agent: false,
      })
        .on('response', (response) =>
          response.pipe(outgoing.writeHead(Number(response.statusCode), response.headers)),
        )
        .on('error', hangUp)
        .end(body);
    }, hangUp);
  });
  await once(recorder.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    recorder.close().closeAllConnections();
    await mock.stop();
  });

  return {
    url: `http://127.0.0.1:${(recorder.address() as AddressInfo).port}`,
    /** Scripts the turn whose prompt holds the cue. If it holds two, the one scripted first counts. */
    on: (cue: string, ...answers: Scripted[]) => void scripts.push({ cue, answers }),
    /** The agent's working requests that hold this text, in its provider's own format. */
    requestsWith: (text: string) =>
      bodies
        .filter((body) => body.includes(text))
        .map((body) => JSON.parse(body))
        .filter(({ tools }) => tools?.length > 0),
  };
}
