// A run as a list of moments to step through, each with its sentence.

/**
 * @typedef {object} ExerciseMoment
 * @property {number} frame from 1
 * @property {"begin" | "free" | "blocked" | "step" | "set" | "same" | "wrong"} mood
 * @property {number} line
 * @property {number[]} values
 * @property {string} sentence with `code` between backticks
 * @property {ExerciseEvent} [probe]
 */

// The variables, in the order of exports.c.
const EXERCISE_NAMES = ["x", "y", "vx", "vy", "cx", "cy", "crushed", "lift.x", "lift.y"];

/** @type {(name: string, value: number) => string} */
const exerciseValue = (name, value) => (name === "crushed" ? `${value !== 0}` : `${Number(value.toPrecision(6))}`);

/** @type {(dx: number, dy: number) => string} */
function exerciseWay(dx, dy) {
  const across = dx ? `${Math.abs(dx)} px ${dx < 0 ? "left" : "right"}` : "";
  const down = dy ? `${Math.abs(dy)} px ${dy < 0 ? "up" : "down"}` : "";
  return [across, down].filter(Boolean).join(" and ");
}

/** @type {(run: ExerciseRun, event: ExerciseEvent) => string} */
function exerciseBeginning({ gravity, walk, lifts }, { values }) {
  const [, , vx, vy] = values.map((value) => exerciseValue("", value));
  if (lifts.length) return `The lift is to go ${exerciseWay(values[9], values[10])}.`;
  const across = walk ? `Walking has set \`vx\` to ${vx}` : `\`vx\` is ${vx}`;
  return `${across}, and ${gravity ? `gravity has brought \`vy\` to ${vy}` : `\`vy\` is ${vy}`}.`;
}

/** @type {(event: ExerciseEvent) => string} */
function exerciseQuestion({ name, place = { x: 0, y: 0 }, met, values: [x, y] }) {
  const thing = name === "solid" ? "something solid" : name === "ledge" ? "a ledge" : "the lift";
  const where = exerciseWay(place.x - x, place.y - y) || "where it is";
  return `At (${place.x}, ${place.y}), ${where}, would the box meet ${thing}? ${met ? "Yes" : "No"}.`;
}

/** @type {(event: ExerciseEvent) => Pick<ExerciseMoment, "mood" | "sentence">} */
function exerciseAssignment({ name = "", old = 0, given = 0, values }) {
  const now = values[EXERCISE_NAMES.indexOf(name)], shown = exerciseValue(name, now);
  const cut = given === now ? "" : ` It was given ${exerciseValue(name, given)}, but holds only whole pixels.`;
  if (now === old) return { mood: "set", sentence: `\`${name}\` stays ${shown}.${cut}` };
  const change = `\`${name}\` goes from ${exerciseValue(name, old)} to ${shown}`;
  if (!/^(lift\.)?[xy]$/.test(name)) return { mood: "set", sentence: `${change}.` };
  const way = name.endsWith("x") ? exerciseWay(now - old, 0) : exerciseWay(0, now - old);
  return { mood: "step", sentence: `The ${name.length > 1 ? "lift" : "box"} moves ${way}: ${change}.${cut}` };
}

/** @type {(run: ExerciseRun, event: ExerciseEvent) => Pick<ExerciseMoment, "mood" | "sentence" | "probe">} */
function exerciseWords(run, event) {
  if (event.kind === "begin") return { mood: "begin", sentence: exerciseBeginning(run, event) };
  if (event.kind === "set") return exerciseAssignment(event);
  if (event.kind === "log") return { mood: "set", sentence: `Your code says: ${event.text}` };
  return { mood: event.met ? "blocked" : "free", sentence: exerciseQuestion(event), probe: event };
}

/** @type {(run: ExerciseRun, frame: number, last: number[]) => Pick<ExerciseMoment, "mood" | "sentence">} */
function exerciseEnding(run, frame, last) {
  const [x, y] = run.taken[frame], way = run.lifts.length ? exerciseWay(x - last[0], y - last[1]) : "";
  const moved = way ? `The engine's mover then takes the box ${way}. ` : "";
  if (frame === run.wrongFrame) return { mood: "wrong", sentence: moved + run.difference };
  if (run.wrongFrame && frame > run.wrongFrame)
    return { mood: "begin", sentence: `${moved}The frame ends at (${x}, ${y}). The paths parted in frame ${run.wrongFrame}.` };
  return { mood: "same", sentence: `${moved}The frame ends at (${x}, ${y}), with every number right.` };
}

/** @type {(run: ExerciseRun, problem: ExerciseProblem | null) => ExerciseMoment[]} */
function exerciseMoments(run, problem) {
  return run.frames.flatMap((events, index) => {
    const frame = index + 1, last = events[events.length - 1].values;
    /** @type {ExerciseMoment[]} */
    const moments = events.map((event) => ({ frame, line: event.line, values: event.values, ...exerciseWords(run, event) }));
    moments.push(
      frame < run.taken.length
        ? { frame, line: 0, values: run.taken[frame], ...exerciseEnding(run, frame, last) }
        : { frame, line: problem?.line ?? 0, values: last, mood: "wrong", sentence: "Here your code was stopped." },
    );
    return moments;
  });
}
