// Downloads the game behind a loading bar, starts it, and says why if it stops.

/**
 * @typedef {object} Glue
 * @property {(options: { module_or_path: Response }) => Promise<unknown>} default
 * @property {(canvas: HTMLCanvasElement, mayUseWebGpu: boolean) => Promise<void>} start
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function the(tag) {
  return document.getElementsByTagName(tag)[0];
}

/**
 * @param {string} name
 * @param {(detail: string) => void} act
 */
function onGameEvent(name, act) {
  addEventListener(name, (event) => act(/** @type {CustomEvent<string>} */ (event).detail));
}

/**
 * @param {string} summary
 * @param {unknown} cause
 */
function fail(summary, cause) {
  console.error(cause);
  the("p").textContent = `${summary}\n\n${cause}`;
  the("progress").hidden = true;
  the("div").hidden = the("p").hidden = the("button").hidden = false;
}

/**
 * The game is served as gzip under a neutral name, so that it is small on any host and the bar is exact.
 * @param {string} url
 * @returns {Promise<Response>}
 */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url}: the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      the("progress").value += chunk.length;
      next.enqueue(chunk);
    },
  });
  const game = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(game, { headers: { "Content-Type": "application/wasm" } });
}

const address = new URL(location.href);
const mayUseWebGpu = "gpu" in navigator && !address.searchParams.has("webgl");

the("button").onclick = () => location.reload();
// The game takes every key that reaches its canvas. These stay the browser's.
addEventListener(
  "keydown",
  (event) => {
    const isCommand = (event.ctrlKey || event.metaKey || event.altKey) && !/^([cvyz]|Control|Meta|Alt)$/i.test(event.key);
    if (isCommand || /^F\d+$/.test(event.key)) event.stopPropagation();
  },
  { capture: true },
);
onGameEvent("quintet-drawn", (renderer) => {
  document.body.dataset.renderer = renderer;
  the("div").hidden = true;
  the("canvas").focus();
});
onGameEvent("quintet-failed", (cause) => fail("The game has stopped. Your progress is kept.", cause));
// Such as running out of memory. A panic has given its own cause already.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError && the("p").hidden) fail("The game has stopped. Your progress is kept.", error);
});
onGameEvent("quintet-graphics-failed", (cause) => {
  if (!mayUseWebGpu) return fail("The game needs WebGL2, which this browser could not start.", cause);
  // A canvas cannot change its API, so WebGL2 gets a new page.
  address.searchParams.set("webgl", "");
  location.replace(address);
});

try {
  const { glue: script = "", game = "" } = document.body.dataset;
  /** @type {[Glue, Response]} */
  const [glue, module] = await Promise.all([import(script), download(game)]);
  await glue.default({ module_or_path: module });
  await glue.start(the("canvas"), mayUseWebGpu);
} catch (error) {
  fail("The game could not be loaded.", error);
}

export {};
