import { Compiler, init } from "dialc/web";
import { job } from "./job.js";

init()
  .then(() => job(Compiler))
  .then((text) => (document.querySelector("output").textContent = text));
