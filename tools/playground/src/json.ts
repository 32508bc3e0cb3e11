// JSON as the library gives it, in which a large whole number is a BigInt.

declare const JSON: globalThis.JSON & { rawJSON?: (text: string) => unknown };

/** Throws where the browser cannot give the digits of a large number, and would round it. */
export function parseJson(text: string) {
  return JSON.parse(text, (_, value, { source }: { source?: string } = {}) => {
    if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
    if (source === undefined) throw new Error("this browser would round a number");
    return /^-?\d+$/.test(source) ? BigInt(source) : value;
  });
}

export function jsonText(value: unknown, indentation = 0) {
  return JSON.stringify(value, (_, each) => (typeof each === "bigint" ? (JSON.rawJSON ?? String)(String(each)) : each), indentation);
}

/** A string as it is, and any other value as JSON. */
export function textOf(value: unknown, indentation = 0) {
  return typeof value === "string" ? value : (jsonText(value, indentation) ?? "");
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
