// The exercises: their texts from TASKS.md, and what only the page needs to know of them.

/**
 * @typedef {object} ExerciseTask
 * @property {number} number
 * @property {string} title
 * @property {string[]} paragraphs
 * @property {string[]} hints
 * @property {string} afterword
 * @property {string} lesson that it follows
 * @property {string | number} starter code, or the exercise whose answer it starts from
 * @property {string[]} variables that are shown
 */

/** @type {[lesson: string, starter: string | number][]} */
const exercisePlan = [
  ["01-masks", "x += vx;\n"],
  ["02-tunnelling", "if (place_meeting(x + vx, y)) {\n  vx = 0;\n} else {\n  x += vx;\n}\n"],
  ["02-tunnelling", 2],
  ["04-rounding", "x += vx;\ny += vy;\n"],
  ["04-rounding", 3],
  ["05-up-a-slope", 5],
  ["06-down-a-slope", 6],
  ["08-one-way", 7],
  ["09-moving-platforms", "lift.x += lift.vx;\nlift.y += lift.vy;\n"],
  ["09-moving-platforms", 9],
];

/** @type {(number: number) => string[]} */
function exerciseVariableNames(number) {
  if (number >= 9) return ["x", "y", "vx", "vy", "lift.x", "lift.y", ...(number > 9 ? ["crushed"] : [])];
  return ["x", "y", "vx", "vy", ...(number >= 4 ? ["cx", "cy"] : [])];
}

/** @type {() => ExerciseTask[]} */
function exerciseTasks() {
  /** @type {(text: string) => string} */
  const unwrapped = (text) => text.trim().replace(/\s+/g, " ");
  return resource("TASKS.md").split(/^## \d+\. /m).slice(1).map((text, index) => {
    const [title, ...paragraphs] = text.split("<details>")[0].trim().split(/\n\s*\n/).map(unwrapped);
    const notes = Array.from(text.matchAll(/<summary>(.*?)<\/summary>([^]*?)<\/details>/g));
    /** @type {(hints: boolean) => string[]} */
    const pick = (hints) => notes.filter((note) => (note[1] === "Hint") === hints).map((note) => unwrapped(note[2]));
    const [lesson, starter] = exercisePlan[index], number = index + 1;
    const variables = exerciseVariableNames(number);
    return { number, title, paragraphs, hints: pick(true), afterword: pick(false)[0], lesson, starter, variables };
  });
}

/**
 * A progress file may hold anything.
 * @type {(number: number, key: string) => string | undefined}
 */
function exerciseSaved(number, key) {
  const value = progress.get(`exercise-${number}`)[key];
  return typeof value === "string" ? value : undefined;
}

/** @type {(task: ExerciseTask) => string} */
function exerciseStarter({ starter }) {
  if (typeof starter === "string") return starter;
  return exerciseSaved(starter, "passed") ?? exerciseSaved(starter, "code") ??
    `// This one goes on from your answer to exercise ${starter}.\n// Do that first, or write it all here.\n`;
}

/** @type {(task: ExerciseTask) => [string, string][]} */
function exerciseReference({ number }) {
  /** @type {[from: number, code: string, meaning: string][]} */
  const all = [
    [1, "x, y", "Where the box's top left pixel is. Whole numbers."],
    [1, "vx, vy", "Its speed, in pixels a frame"],
    [4, "cx, cy", "Its remainders, which last from frame to frame"],
    [10, "crushed", "False until you set it"],
    [2, "place_meeting(x, y)", "Whether the box would meet something solid if it were there"],
    [8, "place_meeting(x, y, ledge)", "The same for ledges alone"],
    [9, "place_meeting(x, y, lift)", "The same for the lift alone"],
    [9, "lift.x, lift.y, lift.vx, lift.vy", "The lift's place and speed"],
    [2, "abs(n), sign(n)", "A number without its sign; and -1, 0 or 1"],
    [4, "round(n)", "The nearest whole number. A half goes to the even one."],
    [2, "let n = 5;", "A variable of your own, which lasts for one frame"],
    [2, "if (a && !b) { … } else { … }", "A choice. && is and, || is or, and ! is not."],
    [2, "for (let i = 0; i < n; i++) { … }", "A loop of n turns. break leaves it early."],
    [1, "console.log(n)", "Shows a value as one of the steps"],
  ];
  return all.filter(([from]) => from <= number).map(([, code, meaning]) => [code, meaning]);
}
