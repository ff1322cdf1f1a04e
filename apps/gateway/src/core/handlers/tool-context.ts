import type { McpInput, McpToolName, RequestData, RequestResult, RequestType, SessionKind } from '#events';
import type { Reads } from './reads.js';

/** The session behind a tool call, and its only ways to act. */
export interface ToolContext {
  sessionId: string;
  workspaceId: string;
  kind: SessionKind;
  host: string;
  reads: Reads;
  send<Type extends RequestType>(type: Type, data: RequestData<Type>): Promise<RequestResult<Type>>;
}

export type ToolHandlers<Name extends McpToolName = McpToolName> = {
  [Tool in Name]: (input: McpInput<Tool>, context: ToolContext) => Promise<Record<string, unknown>>;
};
