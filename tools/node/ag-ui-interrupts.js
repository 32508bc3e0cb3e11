// A conversation's questions as AG-UI's interrupts, and what resumes them as answers.
"use strict";

/** @import * as dialc from "./index.js" */
/** @import { Interrupt, Question } from "./ag-ui.js" */

/** AG-UI's form for an approval with edits. */
const APPROVAL = {
  type: "object",
  properties: { approved: { type: "boolean" }, editedArgs: { type: "object" } },
  required: ["approved"],
};

/**
 * A copy in which each BigInt is a string, since a client would round it as a number.
 * @template T
 * @param {T} value
 * @returns {T}
 */
function plain(value) {
  return JSON.parse(JSON.stringify(value, (_, member) => (typeof member === "bigint" ? String(member) : member)));
}

/**
 * A suggest with no action holds nothing up, and an interrupt would.
 * @param {Question} question
 */
function isOffer(question) {
  return question.type === "ask" && question.kind === "suggest" && !question.action;
}

/** @param {Question} question */
function textOf(question) {
  if (question.type !== "consent") return question.text;
  const steps = question.steps.map(({ env, text, values }) =>
    [`${env}: ${text}`, ...Object.entries(plain(values)).map(([name, value]) => `  ${name} = ${JSON.stringify(value)}`)].join("\n"),
  );
  return [question.destructive ? "Run this? It destroys data." : "Run this?", ...steps].join("\n");
}

/**
 * @param {Question} question
 * @returns {[Interrupt["reason"], object]}
 */
function formOf(question) {
  if (question.type === "delegate") return ["dialc:delegate", { type: "boolean" }];
  const type = question.attributes["response-type"];
  if (question.type === "consent" || type === "confirm") return ["confirmation", { type: "boolean" }];
  if (question.action) return ["confirmation", APPROVAL];
  const choices = question.options.filter(({ disabled }) => !disabled).map(({ value }) => value);
  return ["input_required", { type: type === "number" ? type : "string", ...(choices.length > 0 && { enum: choices }) }];
}

/**
 * @param {Question} question
 * @returns {Interrupt}
 */
function interruptOf(question) {
  const [reason, responseSchema] = formOf(question);
  const expiry = "deadline" in question && new Date(question.deadline ?? NaN).toJSON();
  const metadata = { dialc: plain(question) };
  return { id: question.id, reason, message: textOf(question), responseSchema, ...(expiry && { expiresAt: expiry }), metadata };
}

/**
 * Gives nothing for a payload that is no answer. An object is always an approval, so no edit can pass for one.
 * @param {unknown} payload
 * @returns {dialc.Answer | undefined}
 */
function answerOf(payload) {
  if (typeof payload !== "object" || Array.isArray(payload)) return /** @type {dialc.Answer | undefined} */ (payload);
  const { approved, editedArgs } = Object(payload);
  if (typeof approved !== "boolean") return undefined;
  return approved && (editedArgs ?? true);
}

module.exports = { answerOf, interruptOf, isOffer, plain, textOf };
