// JSON as the library gives it, in which a large whole number is a BigInt.

export function parseJson(text: string) {
  return JSON.parse(text, (_, value, { source = "" }) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value,
  );
}

export function jsonText(value: unknown, indentation = 0) {
  return JSON.stringify(value, (_, each) => (typeof each === "bigint" ? JSON.rawJSON(String(each)) : each), indentation);
}

/** A string as it is, and any other value as JSON. */
export function textOf(value: unknown, indentation = 0) {
  return typeof value === "string" ? value : (jsonText(value, indentation) ?? "");
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
