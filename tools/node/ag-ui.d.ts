import type { Conversation, ConversationEvent } from "./index.js";

/** As much of AG-UI's `Message` as dialc uses. Other members are passed on. */
export interface Message {
  id: string;
  role: string;
  content?: unknown;
  activityType?: string;
  metadata?: Record<string, unknown>;
}

export interface ResumeEntry {
  interruptId: string;
  status: "resolved" | "cancelled";
  payload?: unknown;
}

/** As much of AG-UI's `RunAgentInput` as dialc uses. */
export interface RunInput {
  threadId: string;
  runId: string;
  messages: readonly Message[];
  resume?: readonly ResumeEntry[];
}

export type Question = Extract<ConversationEvent, { type: "ask" | "consent" | "delegate" }>;

export interface Interrupt {
  id: string;
  reason: "confirmation" | "input_required" | "dialc:delegate";
  message: string;
  responseSchema: object;
  expiresAt?: string;
  /** In this copy, a whole number past 2^53 is a string. */
  metadata: { dialc: Question };
}

/** Each is plain JSON. */
export type AgUiEvent =
  | { type: "RUN_STARTED"; threadId: string; runId: string; protocolVersion: string }
  | { type: "RUN_FINISHED"; threadId: string; runId: string; outcome: { type: "success" } | { type: "interrupt"; interrupts: Interrupt[] } }
  | { type: "RUN_ERROR"; code: string; message: string; metadata?: { dialc: { diagnostics: { path?: string; message: string }[] } } }
  | { type: "TEXT_MESSAGE_START"; messageId: string; role: "assistant" }
  | { type: "TEXT_MESSAGE_CONTENT"; messageId: string; delta: string }
  | { type: "TEXT_MESSAGE_END"; messageId: string }
  | { type: "MESSAGES_SNAPSHOT"; messages: Message[] }
  | { type: "ACTIVITY_SNAPSHOT"; messageId: string; activityType: string; content: object }
  | { type: "STEP_STARTED" | "STEP_FINISHED"; stepName: string }
  | { type: "CUSTOM"; name: "dialc:stale"; value: { interruptId: string } };

export interface AgUiOptions {
  /** For a transcript on the server: gets each message that the run adds or changes, and no message for one that it takes back. */
  keep?: (id: string, message?: Message) => unknown;
  /** Gets what the client is not told: an error that was thrown, or why the model gave no reply. By default `console.error`. */
  onError?: (error: unknown) => void;
}

/** One run of AG-UI on a conversation. It ends with `RUN_FINISHED` or `RUN_ERROR`, and does not throw. */
export function agUiEvents(chat: Conversation, input: RunInput, options?: AgUiOptions): AsyncGenerator<AgUiEvent, void>;
