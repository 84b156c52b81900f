// Loads the game and runs its frames. The functions that it calls are in engine/app/window/browser.c.

/**
 * @typedef {object} Game
 * @property {Files} FS
 * @property {{audioContext?: AudioContext}} [SDL2]
 * @property {(name: string, result: string, types: string[], values: unknown[]) => number} ccall
 * @property {(seconds: number) => number} _psi_browser_frame
 * @property {() => number} _psi_browser_frame_number
 * @property {() => void} _psi_browser_resume
 * @property {() => void} _psi_browser_menu
 * @property {(action: number, down: boolean) => void} _psi_browser_touch
 */

/** @type {{name: string, actions: string[], tools: boolean, build: string, sizes: Record<string, number>}} */
const settings = JSON.parse(document.body.dataset.settings ?? "");
/**
 * What the game has printed of late.
 * @type {{out: string[], errors: string[]}}
 */
const printed = { out: [], errors: [] };

/** @param {unknown} error */
function showTrouble(error) {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("trouble").textContent = error instanceof Error ? error.message : String(error);
}

/** @param {string} name @returns {Promise<Uint8Array>} */
async function fetchFile(name) {
  if (location.protocol === "file:") {
    throw new Error("A browser runs this game only from a web server. In its folder, try:\npython3 -m http.server");
  }
  const response = await fetch(`${name}?${settings.build}`);
  if (!response.ok || !response.body) throw new Error(`${name} did not load (${response.status}).`);
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  progress.max = Object.values(settings.sizes).reduce((a, b) => a + b);
  const reader = response.body.getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    progress.value += part.value.length;
  }
  const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
  if (bytes.length !== settings.sizes[name]) throw new Error(`${name} did not load whole. Try again.`);
  return bytes;
}

/** @returns {Promise<Game>} once its window is open */
async function load() {
  const [wasmBinary, pack] = await Promise.all([fetchFile("game.wasm"), fetchFile("game.data")]);
  let started = false;
  /** @type {Game} */
  const game = await /** @type {any} */ (window).loadGame({
    wasmBinary,
    canvas: element("canvas"),
    thisProgram: "game",
    preRun: [(/** @type {Game} */ early) => setUpFiles(early.FS, pack)],
    print: (/** @type {string} */ line) => printed.out.push(line),
    printErr: (/** @type {string} */ line) => printed.errors.push(line),
    toggleFullScreen,
    started: (/** @type {number} */ w, /** @type {number} */ h) => {
      started = true;
      keepFitted(w, h);
    },
  });
  if (!started) throw new Error(printed.errors.join("\n"));
  return game;
}

/** SDL takes every key, which stops scrolling. The browser's own shortcuts must get past it. */
function leaveShortcuts() {
  /** @param {KeyboardEvent} event */
  const filter = (event) => {
    const tools = settings.tools && event.key === "F5";
    const browsers = /^F(5|11|12)$/.test(event.key) || ((event.ctrlKey || event.metaKey) && /^[lr+=0-]$/.test(event.key));
    if (browsers && !tools) event.stopImmediatePropagation();
  };
  addEventListener("keydown", filter, true);
}

/**
 * A browser allows sound only after an input, and a hidden page should be quiet.
 * @param {Game} game
 */
function manageSound(game) {
  const update = () => {
    const sound = game.SDL2?.audioContext;
    if (document.hidden) sound?.suspend();
    else sound?.resume();
  };
  for (const input of ["keydown", "pointerdown", "pointerup", "touchend", "gamepadconnected"]) addEventListener(input, update, true);
  document.addEventListener("visibilitychange", update);
}

/**
 * The engine counts its own sixty steps a second, however often the display asks.
 * @param {Game} game
 */
function runFrames(game) {
  /** @param {number} milliseconds */
  const frame = (milliseconds) => {
    try {
      if (!document.hidden && !game._psi_browser_frame(milliseconds / 1000)) throw new Error(printed.errors.join("\n"));
      for (const line of printed.out.splice(0)) console.log(line);
      for (const line of printed.errors.splice(0)) console.warn(line);
      requestAnimationFrame(frame);
    } catch (error) {
      showTrouble(error);
    }
  };
  document.addEventListener("visibilitychange", () => game._psi_browser_resume());
  requestAnimationFrame(frame);
}

/** @param {Game} game @returns {Game} */
function start(game) {
  addTouchControls(settings.actions, (action, down) => game._psi_browser_touch(action, down));
  showBar(() => game._psi_browser_menu());
  manageSound(game);
  // In an iframe the keys come only once it has the focus, which SDL's handling of a click withholds.
  addEventListener("pointerdown", () => window.focus(), true);
  addEventListener("contextmenu", (event) => event.preventDefault());
  window.focus();
  element("cover").hidden = true;
  runFrames(game);
  return game;
}

leaveShortcuts();
const ready = load().then(start);
ready.catch(showTrouble);

/** @type {any} */ (window).pixelstep = {
  /**
   * What `run SCENE --hash` prints, or with `trace` what `--hash --trace` does. The game in play is not disturbed.
   * @param {string} scene its text @param {{trace?: boolean}} [options] @returns {Promise<string>}
   */
  async hash(scene, options = {}) {
    const game = await ready;
    game.FS.writeFile("/tmp/hash.scene", scene);
    const [outBefore, errorsBefore] = [printed.out.length, printed.errors.length];
    const status = game.ccall("psi_browser_hash", "number", ["string", "boolean"], ["/tmp/hash.scene", !!options.trace]);
    const lines = printed.out.splice(outBefore).filter((line) => /^[0-9a-f]{16}$/.test(line));
    if (status > 1) throw new Error(printed.errors.splice(errorsBefore).join("\n"));
    return lines.join("\n");
  },
  /** The number of the frame in play. @returns {Promise<number>} */
  frame: async () => (await ready)._psi_browser_frame_number(),
};
