// The turns to start from, each with its host.
import cards from "../examples/cards.dial";
import flow from "../examples/flow.wuce";
import mistakes from "../examples/mistakes.dial";
import proposal from "../examples/proposal.dial";
import release from "../examples/release.dial";
import retry from "../examples/retry.dial";
import type { Sources } from "./link.js";

const booking = {
  name: "table.book",
  description: "Book a table at the restaurant.",
  inputSchema: {
    type: "object",
    properties: { name: { type: "string" }, seats: { type: "integer", minimum: 1, maximum: 8 }, time: { type: "string" } },
    required: ["name", "seats", "time"],
  },
};

export const EXAMPLES: Record<string, Sources> = {
  "Ask, then run": { turn: release },
  "Three mistakes to fix": { turn: mistakes },
  "A proposal to edit": { turn: proposal, actions: JSON.stringify([booking], null, 2), values: '{"guest": "Ada"}' },
  "Cards and choices": { turn: cards },
  "Events, retries, timeouts": { turn: retry, events: "upload", envs: "shell" },
  "A WUCE flow": { turn: flow },
};
