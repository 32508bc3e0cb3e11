// All that a person has typed, and its form in the fragment of a link, which no server gets.

export const HOST_FIELDS = ["actions", "values", "events", "envs"] as const;
export type HostText = Partial<Record<(typeof HOST_FIELDS)[number], string>>;
export type Sources = HostText & { turn: string };

export function toFragment(sources: Sources) {
  const parameters = new URLSearchParams({ turn: sources.turn });
  for (const name of HOST_FIELDS) if (sources[name]) parameters.set(name, sources[name]);
  return `#${parameters}`;
}

export function fromFragment(fragment: string): Sources | undefined {
  const given = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  return "turn" in given ? { ...given, turn: given.turn } : undefined;
}
