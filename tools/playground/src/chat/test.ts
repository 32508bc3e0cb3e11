// A run as a [[test]]. The page writes what the test gives, and the library what it expects.
import type { Answer, AskTask } from "dialc/web";
import { isRecord, jsonText } from "../json.js";
import { type Trial, takesText } from "./trial.js";

const NAME = 'name = "from the playground"';

const keyOf = (name: string) => (/^[\w-]+$/.test(name) ? name : toml(name));

function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (isRecord(value)) return `{ ${Object.entries(value).map(([key, member]) => `${keyOf(key)} = ${toml(member)}`).join(", ")} }`;
  // TOML's strings are JSON's, but for this one character.
  return typeof value === "string" ? JSON.stringify(value).replaceAll("\x7f", "\\u007f") : String(value);
}

/** TOML has no null and no number past 64 bits, so a test takes JSON in a string too. */
function asData(value: unknown) {
  const needsJson = (each: unknown): boolean => each === null || typeof each === "bigint" || (typeof each === "object" && Object.values(each).some(needsJson));
  return needsJson(value) ? jsonText(value) : value;
}

/** An answer as `--answer` spells it. */
function spelled(task: AskTask, answer: Answer) {
  if (answer === false && (takesText(task) || task.options.length > 0)) return "dismissed";
  if (takesText(task)) return `text:${answer}`;
  return Array.isArray(answer) ? answer.join(",") : asData(answer);
}

function scriptOf({ moves }: Trial) {
  const rounds = { answers: new Map<string, unknown[]>(), results: new Map<string, unknown[]>() };
  const fired = [];
  const add = (table: Map<string, unknown[]>, node: string, round: unknown) => table.set(node, [...(table.get(node) ?? []), round]);
  for (const move of moves) {
    if (move.type === "event") fired.push(move.name);
    else if (move.type === "result") add(rounds.results, move.task.node, move.ending.ok ? move.ending.output : move.ending);
    else add(rounds.answers, move.task.node, move.type === "timeout" ? "timeout" : spelled(move.task, move.answer));
  }
  const lines = Object.entries(rounds).flatMap(([key, table]) =>
    [...table].map(([node, given]) => `${key}.${keyOf(node)} = ${toml(given.length > 1 ? given : given[0])}`),
  );
  return fired.length > 0 ? [`fired = ${toml(fired)}`, ...lines] : lines;
}

/** Throws if `dialc test` would not pass it. `isFaithful` says that the test takes the same way as the run. */
export function testOf(trial: Trial) {
  const { compiler, options } = trial.host;
  const play = (lines: string[], update = false) => compiler.test(trial.text, ["[[test]]", NAME, ...lines, ""].join("\n"), { update, filter: "playground" });
  // A test may set only the values that its turn uses.
  const values = Object.entries(options.values ?? {})
    .map(([key, value]) => `set.${keyOf(key)} = ${toml(asData(value))}`)
    .filter((line) => play([line], true).ok);
  const given = [...values, ...scriptOf(trial)];
  const { ok, updatedTests, files } = play(given, true);
  if (!ok || !updatedTests) throw new Error(files.flatMap(({ results }) => results.flatMap(({ failures }) => failures))[0]?.message);

  const starts = trial.turn.nodes.filter(({ node, state }) => state !== "idle" && !node.includes("/")).map(({ node }) => node);
  return { text: updatedTests, isFaithful: play([...given, `starts = ${toml(starts)}`, `status = "${trial.turn.status}"`]).ok };
}
