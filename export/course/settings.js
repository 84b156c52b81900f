// What a learner has changed in a lesson, and how the address holds it. An address may hold anything.

/**
 * @typedef {{carves: boolean, points: Point[]}} Stroke
 *
 * @typedef {object} Settings
 * @property {Map<Slider, number>} values of the sliders that have been moved
 * @property {boolean} fixOff
 * @property {string} followed a name, or "" for the lesson's choice
 * @property {Stroke[]} strokes
 * @property {number[]} keys those held in each frame that the learner played
 */

const BRUSH = 4, MOST_DABS = 10000;

/** @type {(a: Point, b: Point) => number} */
const stepsBetween = (a, b) => Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y));

/** @type {(strokes: Stroke[]) => number} */
function dabCount(strokes) {
  const counts = strokes.flatMap(({ points }) => points.map((point, index) => (index ? stepsBetween(points[index - 1], point) : 1)));
  return counts.reduce((sum, count) => sum + count, 0);
}

/**
 * The top left corner of the brush, at each pixel of a stroke.
 * @type {(stroke: Stroke) => Point[]}
 */
function dabsOf({ points }) {
  return points.flatMap((to, index) => {
    const from = points[index - 1] ?? to, steps = stepsBetween(from, to) || 1;
    return Array.from({ length: steps }, (_, step) => ({
      x: Math.round(from.x + ((to.x - from.x) * (step + 1)) / steps) - BRUSH / 2,
      y: Math.round(from.y + ((to.y - from.y) * (step + 1)) / steps) - BRUSH / 2,
    }));
  });
}

/**
 * As in "s10.20.14.20_c5.5": a solid stroke through two points, and one carved dab.
 * @type {(text: string) => Stroke[]}
 */
function readStrokes(text) {
  const strokes = text.split("_").flatMap((stroke) => {
    const numbers = stroke.slice(1).split(".").map(Number);
    if (!/^[sc][-\d.]+$/.test(stroke) || numbers.length % 2 || !numbers.every((number) => Math.abs(number) < 1e7)) return [];
    return [{ carves: stroke[0] === "c", points: numbers.flatMap((x, at) => (at % 2 ? [] : [{ x, y: numbers[at + 1] }])) }];
  });
  return dabCount(strokes) <= MOST_DABS ? strokes : [];
}

/**
 * As in "0x30.2x12": nothing for 30 frames, and then the second action for 12.
 * @type {(text: string) => number[]}
 */
function readKeys(text) {
  /** @type {number[]} */
  const keys = [];
  for (const [, held, count] of text.matchAll(/(\d{1,2})x(\d+)/g))
    for (let left = Number(count); left > 0 && keys.length < MOST_FRAMES; left--) keys.push(Number(held) % 32);
  return keys;
}

/** @type {(keys: number[]) => string} */
function writeKeys(keys) {
  const starts = keys.flatMap((held, frame) => (held === keys[frame - 1] ? [] : [frame]));
  return starts.map((start, run) => `${keys[start]}x${(starts[run + 1] ?? keys.length) - start}`).join(".");
}

/** @type {(slider: Slider, value: number) => number} */
function nearestStep({ low, high, step }, value) {
  return clamp(Number((low + Math.round((value - low) / step) * step).toFixed(9)), low, high);
}

/** @type {(lesson: Lesson, params: URLSearchParams) => Settings} */
function readSettings(lesson, params) {
  const values = new Map();
  for (const slider of lesson.sliders) {
    const value = parseFloat(params.get(slider.field) ?? "");
    if (Number.isFinite(value)) values.set(slider, nearestStep(slider, value));
  }
  return {
    values,
    fixOff: lesson.hasFix && params.get("fix") === "off",
    followed: params.get("follow") ?? "",
    strokes: readStrokes(params.get("paint") ?? ""),
    keys: lesson.playable ? readKeys(params.get("keys") ?? "") : [],
  };
}

/** @type {(settings: Settings) => Record<string, string>} */
function writeSettings({ values, fixOff, followed, strokes, keys }) {
  const entries = [
    ...[...values].map(([{ field }, value]) => [field, `${value}`]),
    ["fix", fixOff ? "off" : ""],
    ["follow", followed],
    ["paint", strokes.map(({ carves, points }) => (carves ? "c" : "s") + points.map(({ x, y }) => `${x}.${y}`).join(".")).join("_")],
    ["keys", writeKeys(keys)],
  ];
  return Object.fromEntries(entries.filter(([, value]) => value));
}

