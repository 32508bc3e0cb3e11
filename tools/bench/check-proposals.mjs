// The peer of `dialc check --jsonl --actions FILE`: reads each reply with fast-xml-parser, and
// validates its proposal with ajv. Exits with 1 if any is wrong.
import { readFileSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { Ajv } from "ajv";
import { XMLParser } from "fast-xml-parser";

/** @type {{tools: {name: string, inputSchema: object}[]}} */
const { tools } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const ajv = new Ajv({ allErrors: true });
const validators = new Map(tools.map((tool) => [tool.name, ajv.compile(tool.inputSchema)]));
const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "", parseTagValue: false });

let verdicts = "";
for await (const line of createInterface({ input: process.stdin })) {
  const { id, text } = JSON.parse(line);
  const { dial } = parser.parse(text);
  const validate = validators.get(dial["dial-suggest"].action);
  const ok = validate?.(JSON.parse(dial["dial-declare"]["#text"])) ?? false;
  if (!ok) process.exitCode = 1;
  verdicts += JSON.stringify({ id, ok, errors: validate?.errors ?? [] }) + "\n";
  if (verdicts.length > 65536) {
    writeSync(1, verdicts);
    verdicts = "";
  }
}
writeSync(1, verdicts);
