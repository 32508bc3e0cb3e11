// One run of a turn, in which a person plays both the user and the host. Nothing is executed.
import type { ActionTask, Answer, AskTask, HostTask, StepTask, Task, Turn } from "dialc/web";
import type { Host } from "../host.js";

export interface Ending {
  ok: boolean;
  timedOut?: boolean;
  output: string;
}

export type Move =
  | { type: "answer"; task: AskTask; answer: Answer }
  | { type: "timeout"; task: AskTask }
  | { type: "result"; task: StepTask | ActionTask; ending: Ending }
  | { type: "event"; name: string };

export function takesText({ kind, options, attributes }: AskTask) {
  return kind === "ask" && options.length === 0 && attributes["response-type"] !== "confirm";
}

export class Trial {
  readonly turn: Turn<Task | HostTask>;
  readonly moves: Move[] = [];
  /** The tasks that wait for the person, by node. */
  readonly open = new Map<string, AskTask | StepTask | ActionTask>();
  /** Time passes only when the person lets it. */
  now = 0;

  constructor(
    readonly text: string,
    readonly host: Host,
  ) {
    this.turn = host.compiler.start(text, { ...host.options, handles: ["cancel"] });
  }

  /** The tasks that have become ready. */
  next() {
    const tasks = this.turn.next(this.now);
    for (const task of tasks) {
      if (task.type === "cancel") this.open.delete(task.node);
      if (task.type === "ask" || task.type === "step" || task.type === "action") this.open.set(task.node, task);
    }
    return tasks;
  }

  /** A move that the turn refuses throws, and changes nothing. */
  make(move: Move) {
    switch (move.type) {
      case "timeout":
        return this.#waitUntil(move.task.deadline ?? this.now);
      case "event":
        this.turn.fire(move.name);
        break;
      case "answer":
        this.turn.answer(move.task.node, move.answer, this.now);
        break;
      case "result":
        // No shell says where a step has ended.
        this.turn.finish(move.task.node, { ...move.ending, ...(move.task.type === "step" && { directory: "." }) });
    }
    this.#record(move);
  }

  #waitUntil(time: number) {
    this.now = time;
    for (const task of this.open.values())
      if (task.type === "ask" && (task.deadline ?? Infinity) <= time) this.#record({ type: "timeout", task });
  }

  #record(move: Move) {
    this.moves.push(move);
    if ("task" in move) this.open.delete(move.task.node);
  }
}
