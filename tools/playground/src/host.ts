// The form that describes the host, and the compiler that follows from it.
import { Compiler, type CompilerOptions } from "dialc/web";
import { messageOf, part } from "./dom.js";
import { parseJson } from "./json.js";
import { HOST_FIELDS, type HostText } from "./link.js";

export interface Host {
  compiler: Compiler;
  /** They go with each call on a turn. */
  options: { values?: Record<string, unknown> };
  /** The events that it fires. */
  events: string[];
  /** Why a field is left out, or a part of it is not enforced. */
  faults: { field: string; message: string }[];
}

const fieldOf = (name: string) => part<HTMLFormElement>("host").elements.namedItem(name) as HTMLInputElement;

export function readHostForm(): HostText {
  return Object.fromEntries(HOST_FIELDS.map((name) => [name, fieldOf(name).value]));
}

export function fillHostForm(text: HostText) {
  for (const name of HOST_FIELDS) fieldOf(name).value = text[name] ?? "";
}

export function showHostField(name: string) {
  part("host-tab").click();
  fieldOf(name).focus();
}

/** A field that the library refuses is left out, so that the turn is still checked. */
export function hostOf(text: HostText): Host {
  const host: Host = { compiler: new Compiler(), options: {}, events: [], faults: [] };
  let described: CompilerOptions = {};
  function describe(more: CompilerOptions) {
    host.compiler = new Compiler({ ...described, ...more });
    described = { ...described, ...more };
  }
  const namesIn = (list: string) => list.split(/[\s,]+/).filter(Boolean);
  const readers = {
    actions: (json: string) => describe({ actions: parseJson(json) }),
    events(list: string) {
      describe({ externals: namesIn(list) });
      host.events = namesIn(list);
    },
    envs: (list: string) => describe({ envs: namesIn(list) }),
    values(json: string) {
      const values = parseJson(json);
      host.compiler.check("", { values });
      host.options = { values };
    },
  };
  for (const field of HOST_FIELDS) {
    try {
      if (text[field]?.trim()) readers[field](text[field]);
    } catch (error) {
      host.faults.push({ field, message: `the host's ${field} are left out: ${messageOf(error)}` });
    }
  }
  for (const message of host.compiler.warnings) host.faults.push({ field: "actions", message });
  return host;
}
