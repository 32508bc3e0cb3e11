import type { Action, JsonObject } from "./index.js";

/** As much of a `Client` of `@modelcontextprotocol/client` as dialc uses. */
export interface McpClient {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- dialc does not depend on the SDK, whose types these are
  request(request: any, resultSchema: any, options?: { signal?: AbortSignal; timeout?: number }): Promise<any>;
}

export interface McpOptions {
  /** Put before each tool's name, to tell servers apart. */
  prefix?: string;
  /** In seconds, for each request. By default the SDK's, which is 60. */
  timeout?: number;
  /** Stops the listing. A call has the signal of its run. */
  signal?: AbortSignal;
}

export interface McpActions {
  /** For a compiler's `actions`. */
  tools: Action[];
  /** For the `actions` of a conversation or a run. */
  actions: Record<string, (args: JsonObject, options?: { signal?: AbortSignal; key?: string }) => Promise<unknown>>;
  /** One for each tool that is left out. Each is a process warning too. */
  warnings: string[];
}

/** Lists the tools of a connected client, and makes a handler for each. */
export function mcpActions(client: McpClient, options?: McpOptions): Promise<McpActions>;
