"use client";
import { Compiler, init } from "dialc/web";
import { createElement, useEffect, useState } from "react";
import { job } from "../job.js";

export default function Page() {
  const [text, setText] = useState("");
  useEffect(() => void init().then(() => job(Compiler)).then(setText), []);
  return createElement("output", null, text);
}
