import { Compiler } from "dialc";
import { job } from "./job.js";

job(Compiler).then(console.log);
