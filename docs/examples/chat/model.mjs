// The model: the OpenAI-compatible endpoint at OPENAI_BASE_URL, or else a script.
import OpenAI from "openai";
import { scripted } from "./scripted.mjs";

/** @import { HandlerOptions, ModelRequest } from "dialc" */

const { OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: apiKey = "none", OPENAI_MODEL: name = "" } = process.env;
if (baseURL && !name) throw new Error("OPENAI_BASE_URL is set, so name the model in OPENAI_MODEL");

const ROLE = "You help the customers of a kitchen shop with their orders. Be brief.";

/** @type {(request: ModelRequest, options: HandlerOptions) => AsyncGenerator<string | null | undefined>} */
async function* endpoint({ system, messages }, { signal }) {
  const stream = await new OpenAI({ baseURL, apiKey }).chat.completions.create(
    { model: name, messages: [{ role: "system", content: `${system}\n${ROLE}` }, ...messages], stream: true },
    { signal },
  );
  for await (const chunk of stream) yield chunk.choices[0]?.delta.content;
}

export const model = baseURL ? endpoint : scripted;
