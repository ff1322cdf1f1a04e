// The parts of JSON Schema, OpenAPI 3.1 and AsyncAPI 3.0 that the dashboard reads.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  format?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
}

interface Described {
  summary?: string;
  description?: string;
}
export interface Reference {
  $ref: string;
}
export interface Body extends Described {
  content?: Record<string, { schema?: Schema }>;
}

export interface Operation extends Described {
  tags?: string[];
  'x-roles'?: string[];
  parameters?: (Described & { name: string; in: string; required?: boolean; schema?: Schema })[];
  requestBody?: Body;
  responses?: Record<string, Body>;
}

export interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
}

export interface Message extends Described {
  payload?: Schema;
}
export interface Channel extends Described {
  address?: string | null;
  messages?: Record<string, Reference>;
}

export interface AsyncApi {
  channels: { events: Channel };
  operations: Record<string, { action: 'send' | 'receive'; channel: Reference }>;
  components: { messages: Record<string, Message> };
}
