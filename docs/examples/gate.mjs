// A client for `dialc check --jsonl`: one long-lived process that checks each reply of a service.
//
//   const gate = new Gate();
//   const verdict = await gate.check(reply);   // {ok, diagnostics, plan}
//   await gate.close();
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export class Gate {
  #child;
  #closed;
  #failure;
  // dialc answers in order, so the oldest question gets each answer.
  #waiting = [];

  constructor(program = "dialc") {
    this.#child = spawn(program, ["check", "--jsonl", "--plan", "--exit-zero"], { stdio: ["pipe", "pipe", "inherit"] });
    createInterface({ input: this.#child.stdout }).on("line", (line) => this.#waiting.shift().resolve(JSON.parse(line)));
    for (const emitter of [this.#child, this.#child.stdin]) emitter.on("error", (error) => this.#fail(error));
    this.#closed = new Promise((resolve) =>
      this.#child.on("close", (status) => resolve(this.#fail(new Error(`dialc ended with status ${status}`)))),
    );
  }

  // Rejects if dialc is gone, so that a dead gate lets nothing through.
  check(text, external = []) {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#child.stdin.write(JSON.stringify({ text, external }) + "\n");
    });
  }

  close() {
    this.#child.stdin.end();
    return this.#closed;
  }

  #fail(error) {
    this.#failure ??= error;
    for (const { reject } of this.#waiting.splice(0)) reject(this.#failure);
  }
}
