export * from "./index.js";

/**
 * Loads the WebAssembly module, which must come before anything else. A second call does nothing.
 * A runtime that compiles no bytes imports `dialc/dialc.wasm` in its own way, and passes that `WebAssembly.Module`.
 */
export function init(compiled?: object): Promise<void>;
