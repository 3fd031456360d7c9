// Starts the Rust library, and only then the rest of the page. A module that waited for it with a
// top-level `await` would trip Safari, wherever two others import it.

import { $, say } from "page/dom.js";
import { load, state } from "page/store.js";

async function start() {
  const compressed = await fetch(`data:application/zlib;base64,${$("wasm").textContent}`);
  const wasm = new Response(compressed.body?.pipeThrough(new DecompressionStream("deflate")));
  state.engine = await WebAssembly.compile(await wasm.arrayBuffer());
  await wasm_bindgen({ module_or_path: state.engine });
  load();
  await import("page/main.js");
}

if (!document.body.classList.contains("too-old"))
  start().catch((error) => say(`The page cannot start in this browser: ${error.message}`, "bad"));
