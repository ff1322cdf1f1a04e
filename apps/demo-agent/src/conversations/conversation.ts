import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SessionUpdate } from '@agentclientprotocol/sdk/unstable';
import { z } from 'zod';

const folder = process.env.DEMO_AGENT_STATE ?? join(tmpdir(), `reprise-demo-agent-${process.getuid?.()}`);
const fileOf = (id: string) => join(folder, `${encodeURIComponent(id)}.json`);

const conversationState = z.object({
  history: z.array(z.custom<SessionUpdate>()).default(() => []),
  /** The request being worked on, and the step to go on from if its turn is interrupted. */
  unfinished: z.object({ request: z.string(), next: z.int() }).optional(),
  /** The answer to the last permission request. */
  answer: z.enum(['allowed', 'denied']).optional(),
  /** Only a side chat has them. It is told of its parent once, with its first prompt. */
  parentsLastWords: z.string().optional(),
  hasCrashed: z.boolean().default(false),
  costCents: z.int().default(0),
});

/** What the agent remembers of a conversation, on disk so that another process can load it. */
export class Conversation {
  private constructor(
    readonly id: string,
    readonly cwd: string,
    readonly state: z.infer<typeof conversationState>,
  ) {}

  static create(cwd: string): Conversation {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const conversation = new Conversation(randomUUID(), cwd, conversationState.parse({}));
    conversation.save();
    return conversation;
  }

  static load(id: string, cwd: string): Conversation | undefined {
    if (!existsSync(fileOf(id))) return undefined;
    return new Conversation(id, cwd, conversationState.parse(JSON.parse(readFileSync(fileOf(id), 'utf8'))));
  }

  /** By rename, since this process may be killed at any moment. */
  save(): void {
    const draft = `${fileOf(this.id)}.draft`;
    writeFileSync(draft, JSON.stringify(this.state));
    renameSync(draft, fileOf(this.id));
  }
}
