// Running a learner's code in a worker, where it can neither freeze the page nor reach into it.

/**
 * @typedef {{x: number, y: number, w: number, h: number}} ExerciseRect
 *
 * @typedef {object} ExerciseRun One case, as exports.c writes it.
 * @property {number} number
 * @property {string} name
 * @property {string[]} examples the names of the first cases
 * @property {{w: number, h: number}} room
 * @property {{w: number, h: number}} box
 * @property {ExerciseRect[]} walls
 * @property {ExerciseRect[]} ledges
 * @property {ExerciseRect[]} lifts one or none
 * @property {number} gravity
 * @property {number} walk
 * @property {number[][]} right the variables after each frame, from 0
 * @property {number[][]} taken
 * @property {number} wrongFrame 0 when there is none
 * @property {string} difference
 * @property {ExerciseEvent[][]} frames from 1
 *
 * @typedef {{cases: number, passed: number, failedCase: number, mistake: string, certain: boolean}} ExerciseVerdict
 * @typedef {{run?: ExerciseRun, verdict?: ExerciseVerdict | null, problem: ExerciseProblem | null}} ExerciseResult
 */

const EXERCISE_SECONDS = 10, EXERCISE_LONGEST_CODE = 20000;

/** @type {(code: string) => string} */
function exerciseScript(code) {
  // Only `with` can make a bare `x` the box's variable; the code itself is strict.
  return `(function ($wrapped) { $start($wrapped); })(function ($scope, $turn, $each) { with ($scope) return function () { "use strict"; ${exerciseGuarded(code)}
}; });
function $start(wrapped) {
"use strict";
${instantiate}
${resource("worker")}
const post = postMessage.bind(self);
onmessage = ({ data }) =>
  serveExercise(wrapped, data).then(post, (error) => post({ problem: { line: 0, message: explainError(error) } }));
}`;
}

/** @type {(code: string, error: ExerciseProblem | null) => ExerciseProblem} */
function exerciseNotStarted(code, error) {
  if (!error) return { line: 0, message: "This browser would not start a worker to run it in." };
  // An unfinished last line shows only at the bracket that follows it.
  if (error.line > code.split("\n").length)
    return { line: code.trimEnd().split("\n").length, message: "The code ends in the middle of something." };
  return { line: error.line, message: `This is not JavaScript as it stands: ${error.message}.` };
}

/**
 * Gives null when `signal` calls it off.
 * @type {(code: string, request: Omit<ExerciseRequest, "module" | "lines">, signal: AbortSignal) => Promise<ExerciseResult | null>}
 */
async function exerciseExecute(code, request, signal) {
  const module = await engineModule, lines = code.split("\n").length;
  if (signal.aborted) return null;
  const problem = code.length > EXERCISE_LONGEST_CODE
    ? { line: 0, message: `An answer is limited to ${EXERCISE_LONGEST_CODE} characters.` }
    : exerciseSlip(code);
  if (problem) return { problem };
  const address = URL.createObjectURL(new Blob([exerciseScript(code)], { type: "text/javascript" }));
  const worker = new Worker(address);
  let timer = 0;
  /** @type {ExerciseResult | null} */
  const result = await new Promise((resolve) => {
    const message = `Your code was still running after ${EXERCISE_SECONDS} seconds, so it was stopped.`;
    timer = setTimeout(resolve, EXERCISE_SECONDS * 1000, { problem: { line: 0, message } });
    signal.addEventListener("abort", () => resolve(null));
    worker.onmessage = ({ data }) => data?.problem !== undefined && resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      const told = { line: event.lineno, message: event.message?.replace(/^(Uncaught )?(SyntaxError: )?/, "") };
      resolve({ problem: exerciseNotStarted(code, told.line ? told : exerciseSyntaxError(code)) });
    };
    worker.postMessage({ ...request, module, lines });
  });
  clearTimeout(timer);
  worker.terminate();
  URL.revokeObjectURL(address);
  return result;
}
