import type { Conversation, ConversationOptions } from "./conversation-types.js";

export type * from "./conversation-types.js";
export * from "./mcp-types.js";

/** A string, or its UTF-8 bytes. */
export type Text = string | Uint8Array;
/** A whole number past 2^53 is a BigInt. */
export type Json = null | boolean | number | bigint | string | Json[] | { [key: string]: Json };
export type JsonObject = { [key: string]: Json };
/** Names, or names with what each is for. */
export type Names = readonly string[] | Readonly<Record<string, string>>;

export interface Action {
  name: string;
  title?: string;
  description?: string;
  inputSchema?: object;
  outputSchema?: object;
  /** MCP's hints, of which `readOnlyHint` and `destructiveHint` count. */
  annotations?: object;
}

export interface CompilerOptions {
  /** The path of a `.dialc.toml`. None is looked for. The other options add to it. */
  config?: string;
  /** The result of MCP's `tools/list`, its bare array, or the path of a file with either. */
  actions?: readonly Action[] | { tools: readonly Action[] } | string;
  envs?: Names;
  /** The values that the host supplies. */
  inputs?: Names;
  delegates?: Names;
  renders?: Names;
  /** The events that the host fires. */
  externals?: readonly string[];
  /** More WUCE actions, or the path of a file with them. */
  catalog?: object | string;
  /** The codes of warnings to leave out. */
  ignore?: readonly string[];
  /** A reply with a warning is not ok. */
  strict?: boolean;
}

export interface ValueOptions {
  /** The host's values, which nothing in a turn replaces. */
  values?: Readonly<Record<string, unknown>>;
  /** Values that are masked in all that is shown, and never saved. */
  secrets?: Readonly<Record<string, string>>;
}

export interface ReplyOptions extends ValueOptions {
  /** The `context` of the turn before. */
  context?: Readonly<Record<string, unknown>>;
  /** More events that the host fires. */
  externals?: readonly string[];
  /** The one envelope to look at, counted from 1. */
  envelope?: number;
  strict?: boolean;
}

/** docs/diff.md describes each member. */
export interface Change {
  kind: "lost-yes" | "changed" | "added" | "removed";
  node: string;
  envelope: number;
  line: number;
  message: string;
  field: string;
  before: string;
  after: string;
  needs: string[];
}

export interface DiffResult {
  same: boolean;
  /** Each lost yes comes first. */
  changes: Change[];
  /** The report, as `dialc diff` prints it in these two formats. */
  text: string;
  markdown: string;
}

export interface ConvertOptions extends ReplyOptions {
  /** To WUCE: the id of the block to take. */
  block?: string;
  /** To DIAL: false leaves out the comments that carry WUCE's other fields. */
  comments?: boolean;
  /** Gets each warning, in place of `process.emitWarning`. */
  onWarning?: (warning: Diagnostic) => void;
}

export interface SuiteOptions extends Pick<ReplyOptions, "externals" | "envelope"> {
  /** Takes only the tests and rules with this in their names. */
  filter?: string;
  /** Writes the tests that are lacking, and rewrites what the others expect. */
  update?: boolean;
  coverage?: boolean;
  /** A gap in the coverage is not ok. */
  strict?: boolean;
}

export interface SuiteFailure {
  line: number;
  column: number;
  message: string;
  /** These two are TOML. */
  expected?: string;
  happened?: string;
  help?: string;
}

/** On a test, a rule, or a text with errors. */
export interface SuiteVerdict {
  kind: "test" | "rule" | "file";
  name: string;
  line: number;
  column: number;
  ok: boolean;
  failures: SuiteFailure[];
  /** For a rule that does not hold: a `[[test]]` that fails. */
  counterExample?: string;
}

export interface SuiteFile {
  file: string;
  updated: boolean;
  results: SuiteVerdict[];
  coverage?: { reached: number; gaps: { node: string; outcome?: string; line: number; column: number }[] };
}

export interface SuiteResult {
  ok: boolean;
  tests: number;
  rules: number;
  failed: number;
  /** The turn, and then its tests. */
  files: [SuiteFile, SuiteFile];
  /** As `dialc test` prints it. */
  report: string;
  /** Only if `update` has changed them. */
  updatedTests?: string;
}

export interface TurnOptions extends ValueOptions {
  /** The envs whose steps need no consent, and `read-only`. If this is given, any other comes as a `consent` task first. `save` keeps it. */
  allow?: readonly string[];
  /** `allow` covers even a block that destroys data with nobody having said yes. */
  allowDestructive?: boolean;
  /** The actions whose proposals need no answer. */
  allowActions?: readonly string[];
  /** The host's events that have happened already. */
  fired?: readonly string[];
  /** The most steps and actions that may run at once. */
  jobs?: number;
  /** A `{{name}}` in a command that nothing sets is text. */
  literalBraces?: boolean;
  /** The most bytes of `reply()`: 65,536 by default, and with 0 no limit. */
  replyLimit?: number;
  /** The variables that steps inherit, so that the secrets among them are masked. For `run`, by default `process.env`. */
  environment?: Readonly<Record<string, string | undefined>>;
}

export interface HostAbilities {
  /** The envs that the host can run. If this is given, a turn with any other is refused. */
  executors?: readonly string[];
  /** The actions that the host can run; by default, all. A proposal of any other is a mere suggestion. */
  actions?: readonly string[];
  /** The host takes these tasks too. */
  handles?: readonly ("save" | "cancel" | "syntax")[];
}

/** Lines and columns count from 1, and columns count code points. */
export interface Range {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Diagnostic extends Range {
  code: string;
  severity: "error" | "warning";
  message: string;
  help: string;
  file: string;
  nodes: string[];
  notes: (Range & { message: string })[];
  /** For a wrong edit, which has no place in the reply: the member, as in `items.0.title`. */
  path?: string;
  fix?: { safe: boolean; edits: (Range & { text: string })[] };
}

export interface CheckResult {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** A short text for the model to repair from. Empty if the reply is ok. */
  feedback: string;
  /** If safe fixes leave no error in a reply that is not ok: the text that `start` and `run` would take. */
  mended?: string;
}

export type PlanResult = CheckResult & { prose: string } & ({ ok: true; plan: Plan } | { ok: false; plan?: undefined });

export type Kind = "inform" | "ask" | "suggest" | "execute" | "acknowledge" | "declare" | "delegate" | "phatic" | "step";

export interface Payload {
  type: string;
  encoding?: string;
  schema?: string;
  /** JSON, or else the text. */
  value: Json;
}

export interface Option {
  value: string;
  text: string;
  default: boolean;
  disabled: boolean;
}

export interface PlanScope {
  nodes: PlanNode[];
  events: { name: string; from: string[]; to: string[]; external?: true }[];
}

/** An act or a step. A block has `nodes` and `events`. */
export interface PlanNode extends Partial<PlanScope> {
  id: string;
  kind: Kind;
  line: number;
  stage: number;
  attributes: Record<string, string>;
  text?: string;
  payloads?: Payload[];
  arguments?: JsonObject;
  argumentsOf?: string;
  observe: string[];
  outcomes: Record<string, string[]>;
  options?: Option[];
  context?: { text: string; payloads?: Payload[] }[];
  yields?: Record<string, string>[];
}

export interface Plan {
  format: "dialc-plan";
  version: 1;
  envelopes: (PlanScope & { attributes: Record<string, string> })[];
}

export type StreamEvent =
  | { type: "prose"; text: string }
  | { type: "text"; node: string; text: string }
  | { type: "act"; act: PlanNode }
  | { type: "reset" };

export interface Stream {
  /** The chunk may end anywhere, inside a character too. Events are for display only. */
  push(chunk: Text): StreamEvent[];
  /** Says that no chunk follows, and gives the events that were held back in case one did. */
  flush(): StreamEvent[];
  /** What `plan` gives for the whole reply. */
  end(): PlanResult;
}

interface TaskBase {
  node: string;
  kind: Kind;
  attributes: Record<string, string>;
}

/** An inform, acknowledge or phatic. It has resolved already. */
export interface ShowTask extends TaskBase {
  type: "show";
  text: string;
  payloads: Payload[];
}

/** A question or a proposal, which waits for `answer`. */
export interface AskTask extends TaskBase {
  type: "ask";
  text: string;
  payloads: Payload[];
  options: Option[];
  /** In milliseconds since 1970. */
  deadline?: number;
  /** A proposal has these two. */
  action?: string;
  arguments?: JsonObject;
}

/** A block that waits for `answer(node, true)`. */
export interface ConsentTask extends TaskBase {
  type: "consent";
  /** Those of the steps that need consent. */
  envs: string[];
  /** A step destroys data, and nobody has said yes. */
  destructive: boolean;
  steps: {
    node: string;
    env: string;
    attributes: Record<string, string>;
    text: string;
    payloads: Payload[];
    /** Those that it names and that are known by now, with secrets masked. */
    values: JsonObject;
  }[];
}

/** A step that has started, and waits for `finish`. */
export interface StepTask extends TaskBase {
  type: "step";
  interrupted: false;
  /** In a conversation: the same after a resume, and unlike any other, for idempotency. */
  key?: string;
  env: string;
  /** As it was written. */
  text: string;
  /** What to run. No value is code in it. */
  command: string;
  /** By the names that `command` has for them. */
  values: JsonObject;
  /** For `shell` and `python`: what to add to the environment. */
  variables?: Record<string, string>;
  /** For `shell`: the flags for bash. */
  flags?: string[];
  /** For `sql`: what to execute on each database, or why the step fails there. */
  statements?: Record<"sqlite" | "postgres", SqlStatement[] | string>;
  /** For `http`: what to send, as in `fetch(request.url, request)`. */
  request?: { method: string; url: string; headers: [string, string][]; body?: string };
  /** For an env that is not built in: the text, with the values in it. */
  filled?: string;
  /** For `mcp`: those of the call, whose name is `attributes.action`. */
  arguments?: JsonObject;
  payloads: Payload[];
  context: JsonObject;
  /** The `directory` that an earlier step finished with. */
  directory?: string;
}

/** An accepted proposal or an `mcp` step, which waits for `finish`. */
export interface ActionTask extends TaskBase {
  type: "action";
  interrupted: false;
  /** In a conversation: the same after a resume, and unlike any other, for idempotency. */
  key?: string;
  action: string;
  arguments: JsonObject;
  /** The same as text, in which a large number has all its digits. */
  argumentsJson: string;
  context: JsonObject;
}

/** A step or an action that had started when the turn was saved. `finish` it, `retry` it, or leave it. */
export interface InterruptedTask extends TaskBase {
  type: "interrupted";
  interrupted: true;
  /** A proposal has these two. */
  action?: string;
  arguments?: JsonObject;
}

export interface Script {
  node: string;
  env: string;
  /** With stand-ins for its values. Check it, and never run it. */
  command: string;
}

/** A block's scripts, which wait for `checked`. */
export interface SyntaxTask extends TaskBase {
  type: "syntax";
  scripts: Script[];
}

/** Give up this node's task: its time has run out, its question is withdrawn, or the turn has stopped. */
export interface CancelTask extends TaskBase {
  type: "cancel";
}

/** Store `save()`, and then call `saved()`. Nothing else comes until then. */
export interface SaveTask {
  type: "save";
  node?: undefined;
}

export type Task = ShowTask | AskTask | ConsentTask | StepTask | ActionTask | InterruptedTask;
/** These come only to a host that `handles` them. */
export type HostTask = SyntaxTask | CancelTask | SaveTask;

/** Text, an option's value or an outcome's name; yes or no; the cards of a `multi` suggest; or a proposal's edited arguments. */
export type Answer = string | number | bigint | boolean | readonly (string | number)[] | Readonly<Record<string, unknown>>;

export interface Result {
  ok: boolean;
  /** A step's text, or an action's result. */
  output?: unknown;
  /** Why it failed. */
  error?: string | Error;
  /** The rest is for steps. */
  stderr?: Text;
  exit?: number;
  timedOut?: boolean;
  /** Where the steps that follow from it should run. */
  directory?: string;
}

/** Where an act or a step stands, in its latest round. */
export type NodeState = { node: string } & (
  | { state: "idle"; /** The events that it still waits for. */ missing: string[] }
  | { state: "open" }
  | { state: "ended"; outcome: string; positive: boolean; /** Why it failed, if that is known. */ error?: string }
);

export interface Turn<Tasks = Task> {
  /** The tasks that have become ready. Each comes once. `now` is in milliseconds since 1970. */
  next(now?: number): Tasks[];
  answer(node: string, answer: Answer, now?: number): void;
  finish(node: string, result: Result): void;
  /** Ends a `syntax` task, with a message or nothing for each script. */
  checked(node: string, faults: readonly (string | null | undefined)[]): void;
  /** Ends a `save` task. If the save failed, call `stop` first. */
  saved(): void;
  /** Nothing more starts. What is still at work gets a `cancel` task. */
  stop(): void;
  /** Has an interrupted task handed out again. */
  retry(node: string): void;
  /** Fires one of the host's `externals`. */
  fire(event: string): void;
  /** What has happened, as a DIAL envelope for the model. */
  reply(): string;
  save(): string;
  readonly status: "waiting" | "ok" | "failed";
  /** The nodes that hold the turn up. */
  readonly waiting: string[];
  /** Each act and step, as for a picture of the run. */
  readonly nodes: NodeState[];
  /** The turn is over, and something has ended that only the model can act on. */
  readonly needsReply: boolean;
  /** When to call `next` again, even if nothing else happens. */
  readonly deadline: number | undefined;
  /** To start the next turn with. */
  readonly context: JsonObject;
}

type Awaitable<T> = T | PromiseLike<T>;

export interface HandlerOptions {
  /** Aborts when the deadline comes, or the run stops. */
  signal: AbortSignal;
}

export interface Handlers {
  /** Called in order, and awaited. */
  show?: (task: ShowTask) => unknown;
  /** With no answer, the question stays open. */
  ask?: (task: AskTask, options: HandlerOptions) => Awaitable<Answer | null | void>;
  consent?: (task: ConsentTask, options: HandlerOptions) => Awaitable<boolean | null | void>;
  /** For what had started before the turn was saved. With nothing returned, it goes on waiting. */
  interrupted?: (task: InterruptedTask, options: HandlerOptions) => Awaitable<"retry" | Result | null | void>;
  /** Gives the syntax error of a Python step, so that no part of its block runs. */
  syntax?: (script: Script) => Awaitable<string | null | undefined>;
  /** By env. Each returns its output or a `Result`, or throws to fail. */
  executors?: Record<string, (task: StepTask, options: HandlerOptions) => Awaitable<Text | Result | null | void>>;
  /** By name. Each returns its result. It fails by throwing, or with `ok: false` or `isError: true`. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the action's own schema gives the type
  actions?: Record<string, (args: any, options: HandlerOptions & { task: ActionTask; key?: string }) => unknown>;
  /** Gets `turn.save()` after every answer and result, and before anything starts. */
  save?: (saved: string) => unknown;
  /** Stops the run, which then waits for what has started, and rejects. */
  signal?: AbortSignal;
}

export class Compiler {
  constructor(options?: CompilerOptions);
  /** One for each keyword of the actions' schemas that is not enforced. */
  readonly warnings: string[];

  /** The system prompt that teaches a model to write turns for this host. */
  prompt(options?: Pick<ReplyOptions, "values" | "context"> & { conversation?: boolean }): string;
  check(reply: Text, options?: ReplyOptions): CheckResult;
  plan(reply: Text, options?: ReplyOptions): PlanResult;
  format(reply: Text): string;
  graph(reply: Text, format?: "dot" | "mermaid", options?: ReplyOptions): string;
  convert(source: Text, target: "dial" | "wuce" | "wuce-xml", options?: ConvertOptions): string;
  /** `tests` is the text of a `.dial-test.toml`. No step is run. */
  test(turn: Text, tests: Text, options?: SuiteOptions): SuiteResult;
  /** What a change does to a turn's meaning. Throws a `DialError` if either text is not ok. */
  diff(before: Text, after: Text, options?: ReplyOptions): DiffResult;
  stream(options?: ReplyOptions): Stream;
  /** Throws a `DialError`, with diagnostics, if the reply is not ok. */
  start(reply: Text, options?: ReplyOptions & TurnOptions & HostAbilities & { handles?: undefined }): Turn;
  start(reply: Text, options?: ReplyOptions & TurnOptions & HostAbilities): Turn<Task | HostTask>;
  resume(saved: Text, options?: TurnOptions & HostAbilities & { handles?: undefined }): Turn;
  resume(saved: Text, options?: TurnOptions & HostAbilities): Turn<Task | HostTask>;
  /** Runs a reply or a saved turn as far as the handlers take it. No step runs unless `consent` or `allow` says so. */
  run(reply: Text | { saved: Text }, options?: ReplyOptions & TurnOptions & Handlers): Promise<Turn>;
  /** The loop around turns: it calls the model, runs each reply, and sends the results back. */
  conversation(options: ConversationOptions): Conversation;
}

export type ErrorCode = "refused" | "bad-argument" | "bad-call" | "bad-save" | "limit" | "internal";

export class DialError extends Error {
  private constructor();
  readonly code: ErrorCode;
  /** These two are empty unless the code is `refused`, but a wrong edit has diagnostics too. */
  readonly diagnostics: Diagnostic[];
  readonly feedback: string;
}

export interface SqlStatement {
  /** With `?` for SQLite, and `$1` for PostgreSQL. */
  text: string;
  parameters: string[];
  /** The number of rows that it changes belongs in the result's `changed`. */
  counts: boolean;
  /** What to put before the message of its error. */
  label: string;
}

/** As much of a `Database` of better-sqlite3 as dialc uses. */
export interface SqliteDatabase {
  inTransaction: boolean;
  exec(text: string): unknown;
  prepare(text: string): SqlitePrepared;
}

export interface SqlitePrepared {
  reader: boolean;
  safeIntegers(): SqlitePrepared;
  raw(): SqlitePrepared;
  columns(): { name: string }[];
  all(...parameters: unknown[]): unknown[];
  run(...parameters: unknown[]): unknown;
}

/** As much of a `Client` of pg as dialc uses. */
export interface PostgresClient {
  query(query: { text: string }): Promise<{ fields: { name: string; dataTypeID: number }[]; rows: unknown[][]; rowCount: number | null }>;
  getTransactionStatus?(): string | null;
  connection?: Record<"on" | "off", (event: string, listener: (message: { chunk: Uint8Array }) => void) => unknown>;
}

export interface PostgresPool {
  idleCount: number;
  connect(): Promise<PostgresClient & { release(): void }>;
}

/** Runs `sql` steps on the host's database. Each statement commits, unless the step says BEGIN. */
export function sqliteExecutor(database: SqliteDatabase): (task: StepTask) => string;
/** Runs `sql` steps on a connected client, or a pool. Each statement commits, unless the step says BEGIN. */
export function postgresExecutor(
  source: PostgresClient | PostgresPool,
): (task: StepTask, options?: { signal?: AbortSignal }) => Promise<string>;
