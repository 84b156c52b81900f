// Playing a lesson by hand. The keys are kept, so the run can be stepped through and linked to.

/**
 * The bits of the actions, in the order of assets.c.
 * @type {Record<string, number>}
 */
const KEY_BITS = { ArrowLeft: 1, ArrowRight: 2, ArrowUp: 4, ArrowDown: 8, " ": 16 };

/**
 * Gives what ends the playing when the viewer has paused, or another tool is in use.
 * @type {(lab: Lab) => (playing: boolean) => void}
 */
function connectPad({ lesson, settings, run, viewer }) {
  const stage = byId("stage");
  /** @type {(bit: number, down: boolean) => void} */
  function hold(bit, down) {
    if (run.held !== null) run.held = down ? run.held | bit : run.held & ~bit;
  }

  byId("tool-play").hidden = !lesson.playable;
  byId("tool-play").onclick = () => {
    if (run.held !== null) return viewer.play(false);
    viewer.play(true);
    settings.keys = [];
    run.held = 0;
    run.forget();
    chooseTool("play");
    viewer.open("1.end");
  };
  for (const type of /** @type {const} */ (["keydown", "keyup"]))
    stage.addEventListener(type, (event) => {
      if (run.held !== null && event.key === "Escape") viewer.play(false);
      if (run.held === null || !KEY_BITS[event.key]) return;
      event.preventDefault();
      hold(KEY_BITS[event.key], type === "keydown");
    });
  stage.onblur = () => hold(~0, false);
  for (const key of byId("pad").querySelectorAll("button")) {
    key.onpointerdown = (event) => {
      event.preventDefault(); // the stage keeps the focus
      hold(KEY_BITS[key.value], true);
    };
    key.onpointerup = key.onpointerleave = key.onpointercancel = () => hold(KEY_BITS[key.value], false);
    key.oncontextmenu = (event) => event.preventDefault();
  }

  return (playing) => {
    if (run.held === null || (playing && stage.dataset.tool === "play")) return;
    run.held = null;
    run.forget();
    if (stage.dataset.tool === "play") chooseTool("");
  };
}

