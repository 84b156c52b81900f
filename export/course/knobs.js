// The fix's switch, the sliders, and the choice of whom to follow.

/**
 * @typedef {object} Lab What the controls of an open lesson share.
 * @property {Lesson} lesson
 * @property {Settings} settings
 * @property {Run} run
 * @property {Viewer} viewer
 * @property {() => void} changed shows the present moment under the new settings
 */

/** @type {(lab: Lab, slider: Slider) => HTMLElement} */
function sliderRow({ settings, changed }, slider) {
  const row = element("label", "", "knob"), { low: min, high: max, step, field: name } = slider;
  const input = Object.assign(document.createElement("input"), { type: "range", min, max, step, name });
  input.oninput = () => {
    settings.values.set(slider, nearestStep(slider, Number(input.value)));
    settings.fixOff = settings.fixOff && !slider.fixed;
    changed();
  };
  row.append(prose("span", slider.caption), element("code"), input);
  return row;
}

/**
 * Gives what brings the controls up to date.
 * @type {(lab: Lab) => () => void}
 */
function connectKnobs(lab) {
  const { lesson, settings, run, changed } = lab, rows = lesson.sliders.map((slider) => sliderRow(lab, slider));
  const follow = /** @type {HTMLSelectElement} */ (byId("follow"));
  byId("knobs").append(...rows);
  byId("knobs").hidden = !lesson.hasFix && !rows.length;
  byId("fix").hidden = !lesson.hasFix;
  byId("fix").onclick = () => {
    settings.fixOff = !settings.fixOff;
    changed();
  };

  /** @type {(name: string) => void} */
  function choose(name) {
    settings.followed = name;
    changed();
  }
  follow.append(...run.bodies.map(({ name }) => new Option(name, name)));
  follow.disabled = !run.bodies.length;
  follow.onchange = () => choose(follow.value);
  byId("stage").onclick = (event) => {
    if (byId("stage").dataset.tool) return;
    const NEAR = 4, { x, y } = pixelUnder(run.scene.view, event);
    const hit = run.scene.bodies.find((body) => x >= body.x - NEAR && x < body.x + body.w + NEAR && y >= body.y - NEAR && y < body.y + body.h + NEAR);
    if (hit && run.bodies.some(({ name }) => name === hit.name)) choose(hit.name);
  };

  return () => {
    byId("fix").setAttribute("aria-checked", `${!settings.fixOff}`);
    setText(byId("fix-word"), settings.fixOff ? "The fix is off" : "The fix is on");
    if (document.activeElement !== follow || !settings.followed) follow.value = run.followed()?.name ?? "";
    rows.forEach(({ children: [, reading, input] }, index) => {
      const value = `${Number((run.values[index] ?? 0).toFixed(6))}`;
      setText(reading, value);
      Object.assign(input, { value });
    });
  };
}

