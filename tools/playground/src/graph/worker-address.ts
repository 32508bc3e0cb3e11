// The script graphviz.js. A page that was opened as a file can start a worker only from a blob.

declare const WORKER_SOURCE: string;

document.currentScript?.setAttribute("data-worker", URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
