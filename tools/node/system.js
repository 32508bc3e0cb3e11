// The files and processes of the command line's WebAssembly. tools/wasm/NodeSystem.cpp is the other side.
// The VS Code extension runs this file and cli.js on the editor's own Node, which is older than the package's.
"use strict";

const fs = require("node:fs");

/** As WASI numbers them. Any other error is EIO. @type {Record<string, number>} */
const ERRNO = {
  EACCES: 2, EBADF: 8, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32, EMFILE: 33,
  ENAMETOOLONG: 37, ENOENT: 44, ENOSPC: 51, ENOTDIR: 54, EPERM: 63, EPIPE: 64, EROFS: 69, ESPIPE: 70,
};
/** The bit of each flag of `open` in the module's C library. */
const OPEN_FLAGS = /** @type {const} */ ([[0o1, "O_WRONLY"], [0o2, "O_RDWR"], [0o100, "O_CREAT"], [0o200, "O_EXCL"], [0o1000, "O_TRUNC"], [0o2000, "O_APPEND"]]);

/** @param {fs.Dirent} entry */
function typeOf(entry) {
  return entry.isFile() ? "\x08" : entry.isDirectory() ? "\x04" : entry.isSymbolicLink() ? "\x0a" : "\x01";
}

/**
 * Another process may have made a shared pipe or terminal non-blocking.
 * @param {() => number} transfer
 */
function whenReady(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/**
 * The function, with an error as a negated errno.
 * @param {(...words: number[]) => number | void} call
 */
function withErrno(call) {
  return (/** @type {number[]} */ ...words) => {
    try {
      return call(...words) ?? 0;
    } catch (error) {
      return -(ERRNO[/** @type {NodeJS.ErrnoException} */ (error).code ?? ""] ?? ERRNO.EIO);
    }
  };
}

/** @param {() => Buffer} memory */
function systemCalls(memory) {
  /** @type {Buffer} */
  let made = Buffer.alloc(0);
  const give = (/** @type {Buffer} */ text) => (made = text).length;
  /** As bytes, since a name need not be UTF-8. */
  const textAt = (/** @type {number} */ address) => memory().subarray(address >>> 0, memory().indexOf(0, address >>> 0));

  /** @type {Record<string, (...words: number[]) => number | void>} */
  const calls = {
    open: (path, flags, mode) => fs.openSync(textAt(path), flags & 3 ? OPEN_FLAGS.reduce((all, [bit, name]) => (flags & bit ? all | fs.constants[name] : all), 0) : "r", mode),
    close: (file) => fs.closeSync(file),
    read: (file, address, size, offset) => whenReady(() => fs.readSync(file, memory(), address >>> 0, size, offset)),
    write: (file, address, size) => whenReady(() => fs.writeSync(file, memory(), address >>> 0, size)),
    status(path, file, followsLinks, address) {
      const options = /** @type {const} */ ({ bigint: true });
      const found = !path ? fs.fstatSync(file, options) : followsLinks ? fs.statSync(textAt(path), options) : fs.lstatSync(textAt(path), options);
      new BigUint64Array(memory().buffer, address >>> 0).set([found.dev, found.ino, found.mode, found.nlink, found.uid, found.gid, found.size]);
    },
    access: (path, mode) => fs.accessSync(textAt(path), mode),
    changeMode: (path, file, mode) => (path ? fs.chmodSync(textAt(path), mode) : fs.fchmodSync(file, mode)),
    changeOwner: (file, user, group) => fs.fchownSync(file, user >>> 0, group >>> 0),
    makeFolder: (path, mode) => void fs.mkdirSync(textAt(path), mode),
    rename: (from, to) => fs.renameSync(textAt(from), textAt(to)),
    remove: (path) => fs.unlinkSync(textAt(path)),
    isTerminal: (file) => Number(fs.fstatSync(file).isCharacterDevice() && require("node:tty").isatty(file)),
    realPath: (path) => give(fs.realpathSync.native(textAt(path), "buffer")),
    readLink: (path) => give(fs.readlinkSync(textAt(path), "buffer")),
    list(folder) {
      const entries = fs.readdirSync(textAt(folder), { encoding: "latin1", withFileTypes: true });
      return give(Buffer.from(entries.map((entry) => `${typeOf(entry)}${entry.name}\0`).join(""), "latin1"));
    },
    shell: (script) => give(require("node:child_process").execFileSync("sh", ["-c", textAt(script).toString()], { maxBuffer: Infinity })),
    take: (address) => void made.copy(memory(), address >>> 0),
  };
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, withErrno(call)]));
}

module.exports = { systemCalls };
