// Stepping through a run: the stage, the sentence of the moment, the variables and the buttons.

/**
 * @typedef {object} ExerciseViewer
 * @property {HTMLElement} root
 * @property {(run: ExerciseRun, moments: ExerciseMoment[], code: string, index: number) => void} show
 * @property {() => void} play from the start
 * @property {() => void} close
 */

/**
 * Text with `code` and **stress** in it. It is never read as markup.
 * @type {(tag: string, text: string, className?: string) => HTMLElement}
 */
function exerciseText(tag, text, className = "") {
  const made = element(tag, "", className);
  for (const [index, part] of text.split(/(`[^`]+`|\*\*[^]+?\*\*|\*\w+\*)/).entries()) {
    if (index % 2 === 0) made.append(part);
    else if (part[0] === "`") made.append(element("code", part.slice(1, -1)));
    else if (part[1] === "*") made.append(exerciseText("strong", part.slice(2, -2)));
    else made.append(element("em", part.slice(1, -1)));
  }
  return made;
}

/** @type {(run: ExerciseRun, moment: ExerciseMoment, names: string[]) => HTMLElement[]} */
function exerciseVariables(run, { frame, values }, names) {
  const right = run.right[Math.min(frame, run.right.length - 1)], ended = values === run.taken[frame];
  const rows = ["", "Yours", ended ? "Right" : "Aim"].map((heading) => {
    const row = element("tr");
    row.append(element(heading ? "th" : "td", heading));
    return row;
  });
  for (const name of names) {
    const index = EXERCISE_NAMES.indexOf(name), differs = ended && values[index] !== right[index];
    rows[0].append(element("th", name));
    rows[1].append(element("td", exerciseValue(name, values[index]), differs ? "differs" : ""));
    rows[2].append(element("td", exerciseValue(name, right[index])));
  }
  return rows;
}

/** @type {(run: ExerciseRun) => HTMLElement[]} */
function exerciseLegend({ walls, ledges, lifts }) {
  const entries = [
    ["your box", "body"], ["your path", "dots"], ["right path", "rings"],
    ...(walls.length + lifts.length ? [["probe", "probe"], ["overlap", "overlap"]] : []),
    ...(ledges.length ? [["ledge", "oneway"]] : []),
    ...(lifts.length ? [["lift", "other"]] : []),
  ];
  return entries.map(([text, swatch]) => element("li", text, `swatch-${swatch}`));
}

/** @type {(names: string[], moved: (run: ExerciseRun, index: number, line: number) => void) => ExerciseViewer} */
function exerciseViewer(names, moved) {
  const FRAME_TIME = 110;
  /** @type {ExerciseRun | undefined} */
  let run;
  /** @type {ExerciseMoment[]} */
  let moments = [];
  let lines = [""], at = 0, timer = 0;

  const root = element("div", "", "exercise-viewer");
  const canvas = document.createElement("canvas"), legend = element("ul", "", "exercise-legend");
  const words = element("div", "", "exercise-words"), table = element("table", "", "exercise-variables");
  const slider = document.createElement("input"), bar = element("div", "", "exercise-steps");
  canvas.tabIndex = 0;
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "Your box and its path, beside the right path. Left and Right step through the probes.");
  Object.assign(slider, { type: "range", min: "1", id: "exercise-frame" });
  slider.setAttribute("aria-label", "Frame");

  /** @type {(frame: number) => number} */
  const endOf = (frame) => Math.max(0, moments.filter((moment) => moment.frame <= frame).length - 1);
  const nextFrame = () => endOf(moments[Math.min(at + 1, moments.length - 1)].frame);
  /** @type {[id: string, text: string, label: string, to: () => number][]} */
  const moves = [
    ["frame-back", "« Frame", "Previous frame", () => endOf(moments[at].frame - 1)],
    ["back", "‹ Step", "Previous step", () => Math.max(0, at - 1)],
    ["forth", "Step ›", "Next step", () => Math.min(at + 1, moments.length - 1)],
    ["frame-forth", "Frame »", "Next frame", nextFrame],
  ];
  const buttons = moves.map(([id, text, label, to]) => {
    const made = button(text, () => run && stopAt(to()));
    made.id = `exercise-${id}`;
    made.setAttribute("aria-label", label);
    return made;
  });
  const playButton = button("Play", () => (timer ? stopAt(at) : play(at === moments.length - 1 ? 0 : at)));
  playButton.id = "exercise-play";
  bar.append(...buttons.slice(0, 2), playButton, ...buttons.slice(2));
  const picture = element("div", "", "exercise-picture"), controls = element("div", "", "exercise-controls");
  picture.append(canvas, legend);
  controls.append(slider, bar, words, table);
  root.append(picture, controls);

  function draw() {
    if (!run) return;
    const moment = moments[at], { frame, line } = moment;
    const place = `Frame ${frame} of ${run.right.length - 1}${line ? `, line ${line}` : ""}`;
    const heading = element("p", place, "exercise-place");
    if (line) heading.append(element("code", lines[line - 1]?.trim()));
    words.replaceChildren(heading, exerciseText("p", moment.sentence, "exercise-sentence"));
    words.dataset.mood = moment.mood;
    words.setAttribute("aria-live", timer ? "off" : "polite");
    table.replaceChildren(...exerciseVariables(run, moment, names));
    slider.value = `${frame}`;
    playButton.textContent = timer ? "Pause" : "Play";
    buttons.forEach((made, index) => made.setAttribute("aria-disabled", `${moves[index][3]() === at}`));
    exerciseDraw(canvas, run, moment);
  }

  /** @type {(index: number) => void} */
  function stopAt(index) {
    clearInterval(timer);
    timer = 0;
    at = index;
    draw();
    if (run) moved(run, at, moments[at].line);
  }

  /**
   * It pauses where the paths part.
   * @type {(from: number) => void}
   */
  function play(from) {
    if (!run) return;
    stopAt(from);
    timer = setInterval(() => {
      at = nextFrame();
      if (at === moments.length - 1 || moments[at].mood === "wrong") stopAt(at);
      else draw();
    }, FRAME_TIME);
    draw();
  }

  slider.addEventListener("input", () => run && stopAt(endOf(Number(slider.value))));
  root.addEventListener("keydown", (event) => {
    const way = ["ArrowLeft", "ArrowRight"].indexOf(event.key);
    if (!run || way < 0 || event.target === slider || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    stopAt(moves[event.shiftKey ? way * 3 : way + 1][3]());
  });
  const resizes = new ResizeObserver(() => run && exerciseDraw(canvas, run, moments[at]));
  resizes.observe(canvas);

  return {
    root,
    show(newRun, newMoments, code, index) {
      run = newRun;
      moments = newMoments;
      lines = code.split("\n");
      slider.max = `${moments[moments.length - 1].frame}`;
      legend.replaceChildren(...exerciseLegend(run));
      stopAt(clamp(index, 0, moments.length - 1));
    },
    play: () => play(0),
    close() {
      clearInterval(timer);
      resizes.disconnect();
    },
  };
}
