// The panels of viewer.html, and stepping and playing through them.

/**
 * @typedef {object} Film The frames to step through.
 * @property {number} first
 * @property {() => number} last
 * @property {(number: number) => Frame} frame
 * @property {() => Stop[]} stops
 * @property {() => number} pace frames a second in playing, or 0 to go probe by probe
 * @property {(frame: Frame, moment: Moment, playing: boolean) => void} shown hears of each moment
 *
 * @typedef {object} Viewer
 * @property {(place: string) => void} open at a place such as "31.4": frame 31, probe 4
 * @property {() => void} refresh after the film has changed
 * @property {(playing: boolean) => void} play
 * @property {() => void} close
 */

const PROBE_MILLISECONDS = 450, MOST_FRAMES_AT_ONCE = 4, MOST_ROWS = 200;

/** @type {(frame: Frame, moment: Moment) => string} */
const placeOf = (frame, moment) => `${frame.number}.${moment.key}`;

/** @type {(moment: Moment) => string} */
function noteOn({ bounce, block }) {
  if (bounce) return "The normal is the direction straight out of the surface.";
  return block ? "A block is a solid that moves. Blocks go before bodies do." : "A probe is one thing that a mover asks or does.";
}

/** @type {(frame: Frame, moment: Moment) => void} */
function showMoment(frame, moment) {
  setText(byId("place"), `Frame ${frame.number} · ${moment.title}`);
  setText(byId("sentence"), moment.sentence);
  setText(byId("fact"), moment.fact);
  setText(byId("note"), noteOn(moment));
  byId("words").className = `panel ${moment.mood}`;
  setText(byId("method"), frame.method);
  if (byId("code").textContent !== frame.code.join(""))
    byId("code").replaceChildren(...frame.code.map((line) => element("li", line)));
  light(byId("code").children, moment.line);
  showGauge("x", moment);
  showGauge("y", moment);
  drawGrid(/** @type {HTMLCanvasElement} */ (byId("grid")), frame, moment);
}

/** @type {(moment: Moment, choose: () => void) => HTMLElement} */
function probeRow({ key, mood, fact, sentence }, choose) {
  const row = element("li"), made = Object.assign(button("", choose), { className: mood, tabIndex: -1 });
  made.append(element("span", Number(key) ? key : ""), element("code", fact), element("span", sentence));
  row.append(made);
  return row;
}

/**
 * The name of the action that a key stands for, unless what has the focus uses that key itself.
 * @type {(event: KeyboardEvent) => string | undefined}
 */
function actionOfKey({ key, target, shiftKey, ctrlKey, altKey, metaKey, defaultPrevented }) {
  const own = `dialog, input, select, textarea${key === " " ? ", button, summary" : ""}`;
  if (defaultPrevented || ctrlKey || altKey || metaKey || (target instanceof Element && target.closest(own))) return;
  const way = shiftKey ? "frame-" : "";
  /** @type {Record<string, string>} */
  const keys = { arrowleft: `${way}back`, arrowright: `${way}forth`, home: "first", end: "last", " ": "play", s: "stop", p: "stop-back" };
  return keys[key.toLowerCase()];
}

/** @type {(film: Film) => Viewer} */
function openViewer(film) {
  const slider = /** @type {HTMLInputElement} */ (byId("slider")), closing = new AbortController();
  let frame = emptyFrame(film.first - 1, ""), index = 0, listed = -1, animation = 0;

  const atStart = () => frame.number === film.first && index === 0;
  const atEnd = () => frame.number === film.last() && index === frame.moments.length - 1;

  /** @type {(way: number) => Stop | undefined} */
  function nearestStop(way) {
    const beyond = film.stops().filter(([number, moment]) => way * (number - frame.number || moment - index) > 0);
    return beyond[way > 0 ? 0 : beyond.length - 1];
  }

  /** A very long frame is listed a part at a time. */
  function showLog() {
    const list = byId("probes"), first = index - (index % MOST_ROWS);
    if (first !== listed) {
      const moments = frame.moments.slice(first, first + MOST_ROWS);
      list.replaceChildren(...moments.map((moment, row) => probeRow(moment, () => act(() => goTo(frame.number, first + row)))));
      listed = first;
    }
    light(list.querySelectorAll("button"), index - first);
    const row = /** @type {HTMLElement} */ (list.children[index - first]);
    list.scrollTop = clamp(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop);
  }

  function showControls() {
    Object.assign(slider, { min: film.first, max: film.last(), value: frame.number });
    byId("frame").textContent = `${frame.number}`;
    setText(byId("play-word"), animation ? "Pause" : atEnd() ? "Replay" : "Play");
    const idle = {
      "stop-back": !animation && !nearestStop(-1),
      "frame-back": atStart(),
      back: atStart(),
      forth: atEnd(),
      "frame-forth": atEnd(),
      stop: !animation && !nearestStop(1),
    };
    for (const [id, is] of Object.entries(idle)) {
      // A disabled button would keep the focus and swallow every key.
      if (is && byId(id) === document.activeElement) byId("buttons").focus({ preventScroll: true });
      byId(id).toggleAttribute("disabled", is);
    }
  }

  function show() {
    const racing = animation !== 0 && film.pace() > 0;
    film.shown(frame, frame.moments[index], animation !== 0);
    byId("viewer").classList.toggle("racing", racing);
    byId("words").setAttribute("aria-live", animation ? "off" : "polite");
    showMoment(frame, frame.moments[index]);
    if (!racing) showLog();
    showControls();
  }

  /** @type {(number: number) => void} */
  function load(number) {
    frame = film.frame(clamp(number, film.first, film.last()));
    listed = -1;
  }

  /** @type {(number: number, moment: number) => void} */
  function goTo(number, moment) {
    if (clamp(number, film.first, film.last()) !== frame.number) load(number);
    const last = frame.moments.length - 1;
    index = number < frame.number ? 0 : number > frame.number ? last : clamp(moment, 0, last);
    show();
  }

  /** @type {(place: string) => void} */
  function open(place) {
    const [, number = film.first, key] = /^(\d+)(?:\.(\w+))?$/.exec(place) ?? [];
    load(Number(number));
    const found = frame.moments.findIndex((moment) => moment.key === key);
    goTo(Number(number), !key ? 0 : found < 0 ? Infinity : found);
  }

  /** @type {(way: number) => void} */
  function stepProbe(way) {
    if (frame.moments[index + way]) goTo(frame.number, index + way);
    else goTo(frame.number + way, way > 0 ? 0 : Infinity);
  }

  /** @type {(playing: boolean) => void} */
  function play(playing) {
    cancelAnimationFrame(animation);
    let before = performance.now(), owed = 0;
    /** @type {(time: number) => void} */
    function tick(time) {
      if (atEnd()) return play(false);
      animation = requestAnimationFrame(tick);
      owed += Math.max(0, time - before) * (film.pace() / 1000 || 1 / PROBE_MILLISECONDS);
      before = time;
      const due = Math.floor(owed);
      owed -= due;
      if (due && film.pace()) goTo(frame.number + Math.min(due, MOST_FRAMES_AT_ONCE), Infinity);
      else if (due) stepProbe(1);
    }
    animation = playing ? requestAnimationFrame(tick) : 0;
    if (playing && atEnd()) goTo(film.first, 0);
    else show();
  }

  /**
   * Anything done by hand stops the playing.
   * @type {(action: () => void) => void}
   */
  function act(action) {
    if (animation) play(false);
    action();
  }

  /** @type {(way: number) => void} */
  function goToStop(way) {
    const stop = nearestStop(way);
    if (stop) goTo(...stop);
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    back: () => stepProbe(-1),
    forth: () => stepProbe(1),
    "frame-back": () => goTo(frame.number - 1, Infinity),
    "frame-forth": () => goTo(frame.number + 1, Infinity),
    "stop-back": () => goToStop(-1),
    stop: () => goToStop(1),
    first: () => goTo(film.first, 0),
    last: () => goTo(Infinity, 0),
  };

  /** @type {(name: string) => void} */
  const actOn = (name) => (name === "play" ? play(!animation) : act(actions[name]));

  const listening = { signal: closing.signal };
  byId("buttons").tabIndex = -1;
  for (const made of byId("buttons").children) made.addEventListener("click", () => actOn(made.id));
  slider.oninput = () => {
    const number = Number(slider.value);
    act(() => goTo(number, Infinity));
  };
  document.addEventListener("keydown", (event) => {
    const name = actionOfKey(event);
    if (!name) return;
    event.preventDefault();
    // One press too many on a button that has just been disabled must not set it playing.
    if (name !== "play" || event.target !== byId("buttons")) actOn(name);
  }, listening);
  window.addEventListener("resize", show, listening);

  return {
    open,
    refresh: () => open(placeOf(frame, frame.moments[index])),
    play,
    close() {
      cancelAnimationFrame(animation);
      closing.abort();
    },
  };
}

