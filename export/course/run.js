// A lesson's frames under the learner's settings. Every change holds from frame 0, so the way back
// to any frame is to run the lesson again.

/** @typedef {ReturnType<typeof startRun>} Run */

/**
 * @param {Engine} engine
 * @param {Lesson} lesson
 * @param {Settings} settings
 */
function startRun(engine, lesson, settings) {
  engine.open(lesson.index);
  const start = engine.scene();
  const usual = start.bodies.find(({ number }) => number === lesson.watched) ?? start.bodies[0];
  /** The frame that the engine has reached, or Infinity when it must start again. */
  let reached = Infinity;
  /** @type {Stop[] | undefined} */
  let stops;

  /** @type {(frame: number) => number} */
  const heldIn = (frame) => settings.keys[frame - 1] ?? -1;

  function restart() {
    engine.restart();
    for (const [slider, value] of settings.values) engine.setSlider(lesson.sliders.indexOf(slider), value);
    if (settings.fixOff) engine.switchFixOff();
    run.values = lesson.sliders.map((_, index) => engine.slider(index));
    for (const stroke of settings.strokes) for (const corner of dabsOf(stroke)) engine.paint(corner, BRUSH, stroke.carves);
    reached = 0;
  }

  const run = {
    /** As the last frame that was asked for left it. */
    scene: start,
    bodies: start.bodies,
    /** @type {number[]} Of the sliders' fields, at frame 0. */
    values: [],
    /** @type {number | null} The keys that are held now, while the learner plays. */
    held: null,

    /** @type {() => Scene["bodies"][0] | undefined} */
    followed: () => start.bodies.find(({ name }) => name === settings.followed) ?? usual,
    /** @type {() => number} */
    last: () => (run.held !== null ? MOST_FRAMES : settings.keys.length || lesson.frames || USUAL_FRAMES),

    /** To be called after any change to the settings. */
    forget() {
      reached = Infinity;
      stops = undefined;
    },

    /** @type {(number: number) => Frame} */
    frame(number) {
      const followed = run.followed();
      while (run.held !== null && settings.keys.length < number) settings.keys.push(run.held);
      try {
        if (reached >= number) restart();
        while (++reached < number) engine.step(heldIn(reached));
        const frame = engine.stepAndExplain(heldIn(number), followed?.number ?? -1);
        run.scene = engine.scene();
        return frame ?? emptyFrame(number, followed ? `There is no ${followed.name} in this frame.` : "There is nobody to follow.");
      } catch (error) {
        reached = Infinity;
        return emptyFrame(number, `The lesson has stopped: ${/** @type {Error} */ (error).message}`);
      }
    },

    /** @type {() => Stop[]} */
    stops() {
      if (stops) return stops;
      stops = [];
      try {
        restart();
        for (let frame = 1; frame <= run.last(); frame++) stops.push(...engine.stepForStops(heldIn(frame), run.followed()?.number ?? -1));
      } catch {
        // The frame that failed says why when it is shown.
      }
      reached = Infinity;
      return stops;
    },
  };
  return run;
}

