// What a learner's code can see, and the record of what it does. This runs in a worker, whose script
// starts with that code, so that a line number of the script is the learner's own.

/**
 * @typedef {object} ExerciseEvent One thing that the code did.
 * @property {"begin" | "probe" | "set" | "log"} kind
 * @property {number} line 0 when it is not known
 * @property {number[]} values the variables afterwards
 * @property {string} [name] of the variable that was set, or the target that was asked about
 * @property {number} [old] the variable before
 * @property {number} [given] what it was set to, before any fraction was cut off
 * @property {{x: number, y: number}} [place] that was asked about
 * @property {boolean} [met]
 * @property {string} [text]
 *
 * @typedef {{line: number, message: string}} ExerciseProblem
 *
 * @typedef {object} ExerciseRunning
 * @property {number[]} values in the order of exports.c
 * @property {ExerciseEvent[] | null} events of this frame; null while marking
 * @property {(x: number, y: number, target: number) => boolean} meets
 * @property {number} lines in the learner's code
 */

/**
 * The innermost line of the learner's code in a stack trace.
 * @type {(error: unknown, lines: number) => number}
 */
function learnersLine(error, lines) {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const found = Array.from(stack.matchAll(/blob:\S*:(\d+):\d+\)?$/gm), (match) => Number(match[1]));
  return found.find((line) => line <= lines) ?? 0;
}

/** @type {(value: unknown, what: string) => number} */
function checkedNumber(value, what) {
  if (typeof value !== "number" || !Number.isFinite(value)) {
    const shown = typeof value === "string" ? "text" : typeof value === "function" ? "a function" : String(value);
    throw new Error(`${what} must be a number, and this is ${shown}.`);
  }
  if (Math.abs(value) > 1e6) throw new Error(`${what} has run away to ${value}. Is there a loop that does not end?`);
  return value;
}

/** @type {(value: number) => number} */
function roundHalfToEven(value) {
  const up = Math.round(value);
  return (up - value === 0.5 && up % 2 ? up - 1 : up) + 0;
}

/** @type {(running: ExerciseRunning, hasLift: boolean) => object} */
function makeScope(running, hasLift) {
  const MOST_EVENTS = 300;

  /** @type {(event: Omit<ExerciseEvent, "line" | "values">) => void} */
  function record(event) {
    if (!running.events || running.events.length >= MOST_EVENTS) return;
    running.events.push({ ...event, line: learnersLine(new Error(), running.lines), values: [...running.values] });
  }

  /** @type {(owner: object, name: string, index: number) => void} */
  function addVariable(owner, name, index) {
    const key = name.replace("lift.", ""), whole = key === "x" || key === "y", flag = key === "crushed";
    Object.defineProperty(owner, key, {
      enumerable: true,
      get: () => (flag ? running.values[index] !== 0 : running.values[index]),
      set(value) {
        if (name.startsWith("lift.v")) throw new Error(`\`${name}\` is the case's to choose. You can only read it.`);
        const old = running.values[index];
        const given = flag ? Number(Boolean(value)) : checkedNumber(value, `\`${name}\``);
        running.values[index] = (whole ? Math.trunc(given) : given) + 0;
        record({ kind: "set", name, old, given });
      },
    });
  }

  const ledge = Object.freeze({}), lift = {};

  /** @type {(x: unknown, y: unknown, ...target: unknown[]) => boolean} */
  function place_meeting(x, y, ...target) {
    const place = {
      x: Math.trunc(checkedNumber(x, "The `x` of `place_meeting(x, y)`")),
      y: Math.trunc(checkedNumber(y, "The `y` of `place_meeting(x, y)`")),
    };
    const index = !target.length ? 0 : target[0] === ledge ? 1 : target[0] === lift ? 2 : -1;
    if (index < 0) throw new Error("After `x` and `y`, `place_meeting` takes `ledge`, `lift` or nothing.");
    const met = running.meets(place.x, place.y, index);
    record({ kind: "probe", name: ["solid", "ledge", "lift"][index], place, met });
    return met;
  }

  /** @type {(...parts: unknown[]) => void} */
  function log(...parts) {
    const shown = parts.map((part) => (typeof part === "object" ? JSON.stringify(part) : String(part)));
    record({ kind: "log", text: shown.join(" ").slice(0, 200) });
  }

  const { abs, sign, floor, ceil, trunc, min, max } = Math;
  const scope = { place_meeting, ledge, console: { log }, abs, sign, floor, ceil, trunc, min, max, round: roundHalfToEven };
  ["x", "y", "vx", "vy", "cx", "cy", "crushed"].forEach((name, index) => addVariable(scope, name, index));
  ["lift.x", "lift.y", "lift.vx", "lift.vy"].forEach((name, index) => addVariable(lift, name, 7 + index));
  Object.freeze(lift);
  return Object.freeze(hasLift ? Object.assign(scope, { lift }) : scope);
}
