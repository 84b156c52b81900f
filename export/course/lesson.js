// One lesson: its text and questions, and its scene with all that acts on it.

/** A short lesson is played slowly enough to last so long. */
const LEAST_SECONDS = 3;

/** @type {(id: string, lesson: Lesson, earlier: Term[]) => void} */
function showLessonText(id, { paragraphs, task, terms, questions }, earlier) {
  const writer = termWriter(terms, earlier);
  byId("text").prepend(...paragraphs.flatMap(writer.paragraph));
  byId("task").hidden = !task;
  byId("task").append(...writer.paragraph(task));
  byId("task").before(...writer.rest());
  byId("questions").append(...questions.map((question) => questionForm(id, question, questions)));
  if (!questions.length) progress.set(id, { done: true });
}

/** @type {(engine: Engine, lesson: Lesson, params: URLSearchParams) => () => void} */
function openLab(engine, lesson, params) {
  const settings = readSettings(lesson, params), run = startRun(engine, lesson, settings);
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  const viewer = openViewer({
    first: 1,
    last: run.last,
    frame: run.frame,
    stops: run.stops,
    pace: () => Number(speed.value) * (settings.keys.length ? 60 : clamp(run.last() / LEAST_SECONDS, 4, 60)),
    shown(frame, moment, playing) {
      const changes = writeSettings(settings);
      notePlaying(playing);
      showStage(run.scene, frame, moment);
      showKnobs();
      byId("undo").hidden = !settings.strokes.length;
      setAddress({ at: placeOf(frame, moment), ...changes }, !playing);
    },
  });

  function changed() {
    run.forget();
    viewer.refresh();
  }

  const lab = { lesson, settings, run, viewer, changed };
  const showKnobs = connectKnobs(lab), notePlaying = connectPad(lab);
  connectBrush(lab);
  byId("reset").onclick = () => {
    chooseTool("");
    viewer.play(false);
    Object.assign(settings, readSettings(lesson, new URLSearchParams()));
    changed();
  };
  byId("zoom").onclick = () => byId("zoom").setAttribute("aria-pressed", `${byId("window").classList.toggle("zoomed")}`);
  viewer.open(params.get("at") ?? "");
  if (params.has("at") || matchMedia("(prefers-reduced-motion: reduce)").matches) return viewer.close;

  // On a phone the scene is below the text, so it waits to be seen, unless something is done first.
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    viewer.play(true);
  }, { threshold: 0.9 });
  watcher.observe(byId("window"));
  for (const type of ["click", "keydown", "input"]) byId("lab").addEventListener(type, () => watcher.disconnect());
  return () => {
    watcher.disconnect();
    viewer.close();
  };
}

/** @type {(engine: Engine) => Section[]} */
function lessonSections(engine) {
  const lessons = Array.from({ length: engine.lessonCount }, (_, index) => engine.open(index));
  const taken = new Set(followers.map(({ id }) => id));
  return lessons.map((lesson, index) => {
    const stem = lesson.file.replace(/\.[^.]*$/, ""), id = taken.has(stem) ? `${stem}-${index + 1}` : stem;
    taken.add(id);
    return {
      id,
      title: `${index + 1}. ${lesson.title || stem}`,
      open(container, params) {
        container.append(/** @type {HTMLTemplateElement} */ (byId("lesson")).content.cloneNode(true));
        showLessonText(id, lesson, lessons.slice(0, index).flatMap(({ terms }) => terms));
        return openLab(engine, lesson, params);
      },
    };
  });
}

