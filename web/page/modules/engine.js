// The Rust library, on the page's own thread. It knows every rule and notation, and the page none.

import { $ } from "page/dom.js";

const bytes = await (await fetch(`data:application/wasm;base64,${$("wasm").textContent}`)).arrayBuffer();
export const compiled = await WebAssembly.compile(bytes);
await wasm_bindgen({ module_or_path: compiled });

/** Answers a quick request, or throws the library's message.
 * @type {<K extends keyof Requests>(kind: K, request: Requests[K][0]) => Requests[K][1]} */
export const ask = (kind, request) => JSON.parse(wasm_bindgen.ask(JSON.stringify({ ask: kind, ...request })));
