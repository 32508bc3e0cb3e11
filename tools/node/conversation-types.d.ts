import type { Answer, AskTask, ConsentTask, HandlerOptions, Handlers, Json, Payload, Text, TurnOptions } from "./index.js";

export interface Message {
  role: "user" | "assistant";
  content: string;
}

export interface ModelRequest {
  system: string;
  messages: Message[];
}

/** The whole reply, or its chunks. */
export type ModelReply = Text | AsyncIterable<Text | null | undefined> | Iterable<Text> | null | undefined;

export interface ConversationHandlers extends Pick<Handlers, "actions" | "executors" | "syntax" | "signal"> {
  model: (request: ModelRequest, options: HandlerOptions) => ModelReply | PromiseLike<ModelReply>;
  /** Awaited before anything starts or is shown. `revision` counts up from 1, for a store that compares and swaps. */
  save?: (saved: string, options: { revision: number }) => unknown;
}

export interface ConversationOptions extends ConversationHandlers, Omit<TurnOptions, "fired"> {
  /** What `save` was last given. */
  saved?: string | null;
  /** The start of each `key`, for a new conversation. By default it is random. */
  id?: string;
  /** The most replies in one call; 8 by default. */
  maxTurns?: number;
  /** The most faulty replies that go back in one call; 2 by default. */
  maxRepairs?: number;
  /** In seconds, for one whole reply; 90 by default. */
  modelTimeout?: number;
  /** The most bytes of messages to keep. By default all are kept. */
  maxHistory?: number;
}

type Question<Task> = Omit<Task, "type"> & { id: string };

export type ConversationEvent =
  /** More of the text with this id. */
  | { type: "text"; id: string; text: string }
  /** Take these texts back. */
  | { type: "reset"; ids: string[] }
  /** The payloads of the act whose text has this id. */
  | { type: "show"; id: string; node: string; render: string; text: string; payloads: Payload[] }
  | ({ type: "ask" } & Question<AskTask>)
  | ({ type: "consent" } & Question<ConsentTask>)
  | ({ type: "delegate"; to: string; intent: string; context: { text: string; payloads: Json[] }[] } & Question<AskTask>)
  | { type: "start"; id: string; node: string; env?: string; action?: string }
  | { type: "result"; id: string; node: string; ok: boolean; output: Json; error?: string }
  | EndEvent;

export interface EndEvent {
  type: "end";
  status: "idle" | "waiting" | "turn-limit" | "stuck" | "refused" | "no-reply";
  /** When to call `resume`, in milliseconds since 1970. */
  deadline?: number;
  /** For your log: why there is no reply, or why the last one was refused. */
  reason?: string;
}

/** Each call does its work once you start to read its events. */
export interface Conversation {
  /** The person's words. They answer no question, and close those that are open. */
  send(text: string): AsyncGenerator<ConversationEvent, void>;
  /** For an `ask`, a `consent` or a `delegate`. */
  answer(id: string, answer: Answer): AsyncGenerator<ConversationEvent, void>;
  /** Applies deadlines, gives the open questions again, and calls the model if that is due. */
  resume(): AsyncGenerator<ConversationEvent, void>;
  /** The whole conversation, for a host that gives no `save`. */
  save(): string;
}
