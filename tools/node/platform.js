// What the package needs of its platform, as a browser gives it. index.js puts Node's own in their place.
"use strict";

const platform = {
  /** @type {(message: string, code?: string) => void} */
  warn: (message) => console.warn(`DialWarning: ${message}`),

  /** Any value as text, for a person or a model to read. @type {(value: unknown) => string} */
  inspect(value) {
    try {
      const text = JSON.stringify(value instanceof Map || value instanceof Set ? [...value] : value);
      return text && text !== "{}" && text !== "null" ? text : String(value);
    } catch {
      return Object.prototype.toString.call(value);
    }
  },

  /** @type {(path: string) => Uint8Array} */
  readFile() {
    throw new Error("dialc/web has no files, so give the data in place of a path");
  },
};

module.exports = { platform };
