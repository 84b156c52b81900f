// Runs the learner's code for the marker, once, and posts what came of it.

/**
 * @typedef {object} ExerciseRequest
 * @property {WebAssembly.Module} module
 * @property {number} exercise
 * @property {boolean} hasLift
 * @property {number} lines
 * @property {number} shown the case to run
 * @property {boolean} marks whether to mark first, and show the first case that fails
 */

/** Counts the turns of a frame's loops, each of which calls `turn` with its line. */
function makeLoopGuard() {
  const MOST_TURNS = 20000;
  let turns = 0;
  /** @type {Map<number, number>} */
  const late = new Map();
  const guard = {
    /** @type {ExerciseProblem | null} */
    problem: null,
    reset() {
      turns = 0;
      late.clear();
      guard.problem = null;
    },
    /** @type {(line: number) => true} */
    turn(line) {
      if (++turns > MOST_TURNS / 2) late.set(line, (late.get(line) ?? 0) + 1);
      if (turns <= MOST_TURNS) return true;
      // Of the loops that still turn, those inside the endless one turn more often than it does.
      const [[endless]] = [...late].sort((a, b) => a[1] - b[1] || a[0] - b[0]);
      const message = "This loop never ends. Does something in it change its condition? " +
        "Is there a way out when a step is refused, or when the speed is 0?";
      guard.problem ??= { line: endless, message };
      throw new Error(message);
    },
    /** @type {(line: number, list: Iterable<unknown>) => Iterable<unknown>} */
    *each(line, list) {
      if (!list?.[Symbol.iterator]) throw new Error("`for … of` needs a list. To count, write `for (let i = 0; i < n; i++)`.");
      for (const item of list) if (guard.turn(line)) yield item;
    },
  };
  return guard;
}

/** @type {(error: unknown) => string} */
function explainError(error) {
  const message = error instanceof Error ? error.message : `Your code threw ${String(error)}.`;
  const unknown = error instanceof ReferenceError && /^([\w$]+) is not defined|variable:? ([\w$]+)$/.exec(message);
  if (unknown) {
    const name = unknown[1] ?? unknown[2];
    return `Nothing is called \`${name}\`. Check its spelling. If it is a variable of your own, make it with \`let ${name} = …\` first.`;
  }
  return /call stack|recursion/i.test(message) ? "A function calls itself without end." : message;
}

/** @type {(wrapped: (scope: object, turn: Function, each: Function) => () => void, request: ExerciseRequest) => Promise<object>} */
async function serveExercise(wrapped, { module, exercise, hasLift, lines, shown, marks }) {
  const VARIABLES = 11;
  const guard = makeLoopGuard();
  let address = 0;
  const shared = () => new Float64Array(engine.memory.buffer, address, VARIABLES);
  /** @type {ExerciseRunning} */
  const running = {
    values: [],
    events: null,
    lines,
    meets(x, y, target) {
      shared().set(running.values);
      return Boolean(engine.exercise_place_meeting(x, y, target));
    },
  };
  const code = wrapped(makeScope(running, hasLift), guard.turn, guard.each);
  /** @type {ExerciseEvent[][] | null} */
  let frames = null;
  /** @type {ExerciseProblem | null} */
  let problem = null;

  /** @type {(variables: number) => boolean} */
  function run_learner(variables) {
    address = variables;
    running.values = Array.from(shared());
    running.events = frames && [{ kind: "begin", line: 0, values: [...running.values] }];
    if (running.events) frames?.push(running.events);
    guard.reset();
    problem = null;
    try {
      code();
    } catch (error) {
      problem = { line: learnersLine(error, lines), message: explainError(error) };
    }
    problem = guard.problem ?? problem;
    shared().set(running.values);
    return !problem;
  }

  /** @type {any} */
  const engine = await instantiate(module, { run_learner });
  /** @type {(text: number) => any} */
  function readJson(text) {
    const bytes = new Uint8Array(engine.memory.buffer, text);
    return JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
  }

  const verdict = marks ? readJson(engine.exercise_mark(exercise)) : null;
  const markingProblem = problem;
  frames = [];
  const run = readJson(engine.exercise_run(exercise, verdict?.failedCase >= 0 ? verdict.failedCase : shown));
  return { verdict, run: { ...run, frames }, problem: problem ?? markingProblem };
}
