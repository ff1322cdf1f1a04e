import type { Schema } from './json-schema.js';

type Content = Record<string, { schema?: Schema }>;

export interface Operation {
  parameters?: { name: string; in: string; required?: boolean; schema?: Schema }[];
  requestBody?: { required?: boolean; content: Content };
  responses: Record<string, { content?: Content }>;
  'x-roles'?: string[];
}

/** All that a program may be written against, as one build of Reprise describes it. */
export interface Contract {
  openapi: {
    paths: Record<string, Record<string, Operation>>;
    components: { schemas: Record<string, Schema> };
  };
  asyncapi: {
    channels: Record<string, { address: string | null; messages: Record<string, unknown> }>;
    operations: Record<string, { action: string }>;
    components: { messages: Record<string, { payload: Schema }> };
  };
  tools: Record<string, { inputSchema: Schema }>;
  /** Each command's arguments and flags, as the fields of an object. */
  commands: Record<string, Schema>;
  /** Each JetStream stream's subjects. */
  streams: Record<string, string[]>;
  /** Each metric's type. */
  metrics: Record<string, string>;
}

export const CONTRACT_PARTS = [
  'openapi',
  'asyncapi',
  'tools',
  'commands',
  'streams',
  'metrics',
] as const satisfies (keyof Contract)[];
