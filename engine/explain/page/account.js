// Reads the frames that account.c writes.

/**
 * As written. Each name in capitals is the number of a text.
 * @typedef {[x: number, y: number, vx: number, vy: number, cx: number, cy: number]} RawMotion
 * @typedef {[x: number, y: number, w: number, h: number, RUNS: number]} RawPicture
 * @typedef {[dx: number, dy: number, NAME: number, picture: RawPicture]} RawBlock
 * @typedef {[kind: number, after: number, news: number, x: number, y: number, from: RawMotion,
 *   FACT: number, SENTENCE: number, BLOCK: number, pointX: number, pointY: number,
 *   normalX: number, normalY: number, vx: number, vy: number]} RawContact
 * @typedef {[kind: number, x: number, y: number, blocked: number, news: number, line: number,
 *   leftX: number, leftY: number, from: RawMotion, FACT: number, SENTENCE: number,
 *   OVERLAP: number]} RawProbe
 * @typedef {[frame: number, after: RawMotion, NAME: number, SUMMARY: number, METHOD: number,
 *   CODE: number, grid: [number, number], mask: RawPicture, room: RawPicture, blocks: RawBlock[],
 *   contacts: RawContact[], probes: RawProbe[]]} RawFrame
 * @typedef {(number: number) => string} Texts
 */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {vx: number, vy: number, cx: number, cy: number}} Motion
 * @typedef {Point & {w: number, h: number, values: Uint8Array}} Picture
 * @typedef {{name: string, went: Point, picture: Picture}} Block
 * @typedef {{point: Point, normal: Point, before: Point, after: Point}} Bounce
 *
 * @typedef {object} Moment A probe, a contact with a block or a surface, or the frame's result.
 * @property {string} key what an address calls it
 * @property {string} title
 * @property {"gather" | "free" | "blocked" | "step" | "contact" | "result"} mood
 * @property {Point} place where the mask is tried
 * @property {Motion} from the place before it, and the speeds and remainders after it
 * @property {Point} whole the pixels that the move set out to go
 * @property {Point} left those still to go
 * @property {number} line of the pseudocode, or -1
 * @property {string} fact
 * @property {string} sentence
 * @property {string} overlap runs over the mask's bounds
 * @property {string} [block] the name of the one that acts
 * @property {Bounce} [bounce]
 *
 * @typedef {object} Frame
 * @property {number} number
 * @property {string} name
 * @property {string} method
 * @property {string[]} code
 * @property {number} columns of the grid
 * @property {number} rows
 * @property {Picture} mask
 * @property {Picture} room
 * @property {Block[]} blocks
 * @property {Moment[]} moments
 *
 * @typedef {[frame: number, moment: number]} Stop
 */

const GATHER = 0, STEP = 3;
const SOLID = 1, ONEWAY = 2, OTHER = 4;
const NOWHERE = { x: 0, y: 0 };

/** In the order of psi_encounter_kind. */
const CONTACT_TITLES = ["carried", "left behind", "pushed", "run over", "crushed", "a bounce", "on a surface"];
const FIRST_OF_A_BALL = 5;

/** @type {(x: number, y: number, w: number, h: number, runs: string) => Picture} */
function readPicture(x, y, w, h, runs) {
  const values = new Uint8Array(w * h);
  let at = 0;
  for (const [, letter, count] of runs.matchAll(/([a-h])(\d+)/g)) {
    values.fill("abcdefgh".indexOf(letter), at, at + Number(count));
    at += Number(count);
  }
  return { x, y, w, h, values };
}

/** @type {(picture: Picture, x: number, y: number) => number} */
function pixelOf(picture, x, y) {
  const u = x - picture.x, v = y - picture.y;
  return u >= 0 && u < picture.w && v >= 0 && v < picture.h ? picture.values[v * picture.w + u] : 0;
}

/** @type {(raw: RawMotion) => Motion} */
const readMotion = ([x, y, vx, vy, cx, cy]) => ({ x, y, vx, vy, cx, cy });

/** @type {(probes: RawProbe[], texts: Texts) => Moment[]} */
function readProbes(probes, texts) {
  let whole = NOWHERE;
  return probes.map(([kind, x, y, blocked, , line, leftX, leftY, motion, fact, sentence, overlap], index) => {
    const from = readMotion(motion), left = { x: leftX, y: leftY };
    if (kind === GATHER) whole = left;
    const stepped = kind === STEP ? "step" : blocked ? "blocked" : "free";
    return {
      key: `${index + 1}`,
      title: `probe ${index + 1} of ${probes.length}`,
      mood: kind === GATHER ? "gather" : stepped,
      place: kind === GATHER ? from : { x, y },
      from,
      whole,
      left,
      line,
      fact: texts(fact).replace("; ", "\n"),
      sentence: texts(sentence),
      overlap: texts(overlap),
    };
  });
}

/** @type {(from: Motion, sentence: string) => Moment} */
function resultAt(from, sentence) {
  const fact = `now at (${from.x}, ${from.y})`, still = { whole: NOWHERE, left: NOWHERE, line: -1, overlap: "" };
  return { key: "end", title: "the result", mood: "result", place: from, from, fact, sentence, ...still };
}

/** @type {(raw: RawContact, index: number, texts: Texts) => Moment} */
function readContact([kind, , , x, y, motion, fact, sentence, block, pointX, pointY, normalX, normalY, vx, vy], index, texts) {
  const from = readMotion(motion), point = { x: pointX, y: pointY }, normal = { x: normalX, y: normalY };
  const bounce = { point, normal, before: { x: from.vx, y: from.vy }, after: { x: vx, y: vy } };
  return {
    ...resultAt(from, texts(sentence)),
    key: `c${index + 1}`,
    title: CONTACT_TITLES[kind],
    mood: "contact",
    place: { x, y },
    fact: texts(fact).replace("; ", "\n"),
    ...(kind < FIRST_OF_A_BALL ? { block: texts(block) } : { bounce, from: { ...from, vx, vy } }),
  };
}

/**
 * The pixels of all the frame's moves together, since a ball makes several.
 * @type {(probes: Moment[]) => {whole: Point, left: Point}}
 */
function pixelsOfFrame(probes) {
  const whole = { x: 0, y: 0 }, left = { x: 0, y: 0 };
  probes.forEach((probe, index) => {
    if (probes[index + 1] && probes[index + 1].mood !== "gather") return;
    for (const axis of /** @type {const} */ (["x", "y"])) {
      whole[axis] += Math.abs(probe.whole[axis]);
      left[axis] += Math.abs(probe.left[axis]);
    }
  });
  return { whole, left };
}

/** @type {(raw: RawFrame, texts: Texts) => Frame} */
function readFrame([number, end, name, summary, method, code, [columns, rows], mask, room, blocks, contacts, probes], texts) {
  /** @type {(raw: RawPicture) => Picture} */
  const picture = ([x, y, w, h, runs]) => readPicture(x, y, w, h, texts(runs));
  const moments = readProbes(probes, texts);
  moments.push({ ...resultAt(readMotion(end), texts(summary)), ...pixelsOfFrame(moments) });
  contacts.forEach((contact, index) => moments.splice(contact[1] + index, 0, readContact(contact, index, texts)));
  return {
    number,
    name: texts(name),
    method: probes.length ? texts(method) : "No mover ran",
    code: probes.length ? texts(code).split("\n") : [],
    columns,
    rows,
    mask: picture(mask),
    room: picture(room),
    blocks: blocks.map(([x, y, name, raw]) => ({ name: texts(name), went: { x, y }, picture: picture(raw) })),
    moments,
  };
}

/**
 * A frame in which there is nobody to tell of.
 * @type {(number: number, sentence: string) => Frame}
 */
function emptyFrame(number, sentence) {
  const none = readPicture(0, 0, 0, 0, ""), moments = [{ ...resultAt(readMotion([0, 0, 0, 0, 0, 0]), sentence), fact: "" }];
  return { number, name: "", method: "No mover ran", code: [], columns: 32, rows: 24, mask: none, room: none, blocks: [], moments };
}

/**
 * Where a move is newly stopped or lands, a slope begins, a block begins to act, or a ball bounces.
 * @type {(raw: RawFrame) => Stop[]}
 */
function stopsOf([number, , , , , , , , , , contacts, probes]) {
  const news = probes.map((probe) => probe[4]);
  contacts.forEach(([, after, isNews], index) => news.splice(after + index, 0, isNews));
  return news.flatMap((isNews, moment) => (isNews ? [/** @type {Stop} */ ([number, moment])] : []));
}

