// The engine as WebAssembly: the calls of engine/explain/web/exports.c, and what they answer.

/**
 * @typedef {Point & {w: number, h: number}} Rect
 * @typedef {{field: string, caption: string, low: number, high: number, step: number, fixed: boolean}} Slider
 *   It is `fixed` when switching the fix off sets its field too.
 * @typedef {{text: string, right: boolean, reason: string}} Answer
 * @typedef {{text: string, answers: Answer[]}} Question
 * @typedef {{word: string, meaning: string}} Term
 *
 * @typedef {object} Lesson
 * @property {number} index
 * @property {string} file
 * @property {string} title
 * @property {string} task
 * @property {string[]} paragraphs
 * @property {Term[]} terms
 * @property {Question[]} questions
 * @property {Slider[]} sliders
 * @property {number} frames
 * @property {boolean} playable
 * @property {boolean} hasFix
 * @property {number} watched the number of a name, or -1
 *
 * @typedef {object} Scene What the stage shows at the end of a frame.
 * @property {Rect} view
 * @property {Uint8ClampedArray} pixels
 * @property {(Point & {text: string})[]} labels
 * @property {(Rect & {number: number, name: string})[]} bodies
 *
 * @typedef {ReturnType<typeof wrapEngine>} Engine
 */

/** The longest lesson, and the length of one that states none. */
const MOST_FRAMES = 3600, USUAL_FRAMES = 600;

/**
 * The module has no system under it. A worker gets this function as text, so it uses nothing else.
 * @type {(module: WebAssembly.Module, given: Record<string, Function>) => Promise<any>}
 */
async function instantiate(module, given) {
  const NOT_SUPPORTED = 52;
  /** @type {Record<string, Record<string, Function>>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const missing = () => {
      throw new Error(`The engine called ${name}, which a page does not have.`);
    };
    const harmless = name === "emscripten_notify_memory_growth" || (from !== "env" && name !== "proc_exit");
    imports[from] = { ...imports[from], [name]: given[name] ?? (harmless ? () => NOT_SUPPORTED : missing) };
  }
  /** @type {any} */
  const { exports } = await WebAssembly.instantiate(module, imports);
  exports._initialize();
  return exports;
}

/** @type {(list: any[]) => any[]} */
const itemsOf = (list) => list.slice(1);

/** @type {(raw: any[], index: number, text: Texts) => Lesson} */
function readLesson([frames, playable, fixes, watched, file, title, task, paragraphs, terms, questions, sliders], index, text) {
  return {
    index,
    file: text(file),
    title: text(title),
    task: text(task),
    paragraphs: itemsOf(paragraphs).map(text),
    terms: itemsOf(terms).map(([, word, meaning]) => ({ word: text(word), meaning: text(meaning) })),
    questions: itemsOf(questions).map(([, asked, ...answers]) => ({
      text: text(asked),
      answers: /** @type {number[][]} */ (answers).map(([right, said, reason]) => ({ right: right > 0, text: text(said), reason: text(reason) })),
    })),
    sliders: itemsOf(sliders).map(([fixed, name, member, caption, low, high, step]) => {
      const field = `${text(name)}.${text(member)}`;
      return { field, caption: text(caption) || field, low, high, step, fixed: fixed > 0 };
    }),
    frames,
    playable: playable > 0,
    hasFix: fixes > 0,
    watched,
  };
}

/**
 * A call that fails throws the engine's message.
 * @param {any} calls the module's exports
 * @param {Uint8Array} pack the lessons' files
 */
function wrapEngine(calls, pack) {
  const NO_ACCOUNT = 0, WITHOUT_PICTURES = 1, WHOLE_ACCOUNT = 2, decoder = new TextDecoder();
  /** @type {(at: number) => string} */
  function stringAt(at) {
    const bytes = new Uint8Array(calls.memory.buffer, at);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }
  /** @type {(result: number) => number} */
  function checked(result) {
    if (!result) throw new Error(stringAt(calls.psi_web_error()));
    return result;
  }
  /** @type {(result: number) => any} */
  const answer = (result) => JSON.parse(stringAt(checked(result)));
  /** @type {Texts} */
  const text = (number) => stringAt(calls.psi_web_text(number));

  const packAt = calls.malloc(pack.length);
  new Uint8Array(calls.memory.buffer).set(pack, packAt);
  return {
    lessonCount: checked(calls.psi_web_mount(packAt, pack.length)),
    /** @type {(index: number) => Lesson} */
    open: (index) => readLesson(answer(calls.psi_web_open(index)), index, text),
    restart: () => checked(calls.psi_web_start()),
    /** @type {(index: number) => number} */
    slider: (index) => calls.psi_web_slider(index),
    /** @type {(index: number, value: number) => unknown} */
    setSlider: (index, value) => checked(calls.psi_web_set_slider(index, value)),
    switchFixOff: () => calls.psi_web_switch_fix_off(),
    /** @type {(corner: Point, size: number, carves: boolean) => unknown} */
    paint: ({ x, y }, size, carves) => checked(calls.psi_web_paint(x, y, size, carves)),

    // Each of these three runs a frame. `held` has a bit for each action, or is -1 for the scene's own input.
    /** @type {(held: number) => unknown} */
    step: (held) => checked(calls.psi_web_step(held, -1, NO_ACCOUNT)),
    /** @type {(held: number, name: number) => Stop[]} */
    stepForStops(held, name) {
      const raw = answer(calls.psi_web_step(held, name, WITHOUT_PICTURES));
      return raw ? stopsOf(raw) : [];
    },
    /** @type {(held: number, name: number) => Frame | null} */
    stepAndExplain(held, name) {
      const raw = answer(calls.psi_web_step(held, name, WHOLE_ACCOUNT));
      return raw && readFrame(raw, text);
    },

    /** @type {() => Scene} */
    scene() {
      const drawn = checked(calls.psi_web_draw());
      const [x, y, w, h, at] = new Int32Array(calls.memory.buffer, drawn, 5);
      const pixels = new Uint8ClampedArray(calls.memory.buffer, at, w * h * 4).slice();
      const [labels, bodies] = answer(calls.psi_web_stage());
      return {
        view: { x, y, w, h },
        pixels,
        labels: itemsOf(labels).map(([x, y, said]) => ({ x, y, text: text(said) })),
        bodies: itemsOf(bodies).map(([number, name, x, y, w, h]) => ({ number, name: text(name), x, y, w, h })),
      };
    },
  };
}

