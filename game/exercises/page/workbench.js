// One exercise: its task, the editor, running and marking. It is last by name, since it uses the rest.

/** @type {(summary: string, ...content: HTMLElement[]) => HTMLElement} */
function exerciseFold(summary, ...content) {
  const fold = element("details");
  fold.append(element("summary", summary), ...content);
  return fold;
}

/** @type {(task: ExerciseTask) => HTMLElement} */
function exerciseHelp(task) {
  const help = element("div", "", "exercise-help"), list = element("dl");
  for (const [code, meaning] of exerciseReference(task)) list.append(element("dt", code), element("dd", meaning));
  const hints = task.hints.map((hint, index) =>
    exerciseFold(task.hints.length > 1 ? `Hint ${index + 1} of ${task.hints.length}` : "Hint", exerciseText("p", hint)));
  help.append(exerciseFold("What your code can use", list), ...hints);
  return help;
}

/** @typedef {[tone: "passed" | "failed" | "plain", heading: string, ...paragraphs: string[]]} ExerciseNews */

/** @type {(task: ExerciseTask, result: ExerciseResult) => ExerciseNews} */
function exerciseNews(task, { run, verdict, problem }) {
  if (problem || !run) {
    const where = run ? [`That was in frame ${run.frames.length} of the case “${run.name}”. Step back to see what led up to it.`] : [];
    return ["failed", problem?.line ? `Line ${problem.line}` : "Your code was stopped", problem?.message ?? "", ...where];
  }
  if (!verdict && run.wrongFrame) return ["failed", "Not right on this case yet", run.difference];
  if (!verdict) return ["plain", "Right on this case", "Mark it, to try cases that you have not seen."];
  if (verdict.failedCase < 0) return ["passed", `Passed: right on all ${verdict.cases} cases`, task.afterword];
  const heading = `Not yet: right on ${verdict.passed} of ${verdict.cases} cases`;
  const first = `The first to fail is “${run.name}”.`;
  if (!run.wrongFrame) return ["failed", heading, `${first} It passes when it is run again, so your code depends on chance, or keeps something between frames.`];
  const advice = verdict.mistake
    ? `**${verdict.certain ? "The mistake:" : "One mistake may be this:"}** ${verdict.mistake}`
    : "This is none of the usual mistakes. Step back through that frame, and find the first step that you did not mean.";
  return ["failed", heading, `${first} ${run.difference}`, advice];
}

/** @type {(task: ExerciseTask, container: HTMLElement, params: URLSearchParams) => () => void} */
function exerciseOpen(task, container, params) {
  const PAUSE_IN_TYPING = 600;
  const id = `exercise-${task.number}`;
  /** @type {(name: string) => number} */
  const fromAddress = (name) => clamp(Math.trunc(Number(params.get(name))) || 1, 1, 1e5) - 1;
  let shown = fromAddress("case"), shownCode = "", timer = 0, underWay = new AbortController();
  let setAside = exerciseSaved(task.number, "setAside"); // the code that "Start again" took away
  /** @type {ExerciseRun | undefined} The last case that failed in marking. */
  let unseen;

  const editor = exerciseEditor(() => {
    setAside = undefined;
    edited();
  });
  const viewer = exerciseViewer(task.variables, (run, index, line) => {
    editor.light(editor.area.value === shownCode ? line : 0, "lit");
    setAddress({ case: `${run.number + 1}`, step: `${index + 1}` });
  });
  const news = element("div", "", "exercise-news"), cases = element("div", "", "exercise-cases");
  news.setAttribute("role", "status");
  cases.setAttribute("role", "group");
  cases.setAttribute("aria-label", "Cases");

  /** @type {(said: ExerciseNews | null) => void} */
  function tell(said) {
    const [tone, heading, ...paragraphs] = said ?? ["plain", ""];
    news.dataset.tone = tone;
    news.replaceChildren(...(said ? [element("h2", heading), ...paragraphs.map((text) => exerciseText("p", text))] : []));
  }

  /** @type {(run: ExerciseRun) => void} */
  function listCases(run) {
    if (run.number >= run.examples.length) unseen = run;
    const named = run.examples.map((name, number) => ({ name, number }));
    const focused = cases.contains(document.activeElement);
    cases.replaceChildren(...[...named, ...(unseen ? [unseen] : [])].map(({ name, number }) => {
      const made = button(name, () => {
        shown = number;
        execute("run");
      });
      made.setAttribute("aria-pressed", `${number === run.number}`);
      return made;
    }));
    if (focused) /** @type {HTMLElement} */ (cases.querySelector("[aria-pressed=true]")).focus();
  }

  /** @type {(run: ExerciseRun, problem: ExerciseProblem | null, code: string, index?: number) => void} */
  function showRun(run, problem, code, index) {
    const moments = exerciseMoments(run, problem), wrong = moments.findIndex(({ mood }) => mood === "wrong");
    shown = run.number;
    shownCode = code;
    listCases(run);
    viewer.show(run, moments, code, index ?? (problem || wrong < 0 ? moments.length - 1 : wrong));
  }

  /**
   * A preview follows the typing, and says nothing of code that is half written.
   * @type {(reason: "open" | "preview" | "run" | "mark") => Promise<void>}
   */
  async function execute(reason) {
    clearTimeout(timer);
    underWay.abort();
    const { signal } = (underWay = new AbortController()), code = editor.area.value;
    const request = { exercise: task.number, hasLift: task.variables.includes("lift.x"), shown, marks: reason === "mark" };
    root.setAttribute("aria-busy", "true");
    if (reason === "mark") tell(["plain", "Marking…"]);
    const result = await exerciseExecute(code, request, signal);
    // Code that cannot run still needs its room drawn.
    const blank = result && !result.run && reason !== "preview" ? await exerciseExecute("", { ...request, marks: false }, signal) : null;
    if (!result || signal.aborted) return;
    root.removeAttribute("aria-busy");
    const { run, verdict, problem } = result;
    if (reason === "preview" && problem) return;
    if (blank?.run) showRun(blank.run, null, "", 0);
    if (run) showRun(run, problem, code, reason === "open" ? fromAddress("step") : undefined);
    if (verdict && verdict.failedCase < 0) progress.set(id, { code, passed: code, done: true });
    editor.light(problem?.line ?? 0, "faulty");
    if (reason === "preview" || (reason === "open" && !problem)) return tell(null);
    tell(exerciseNews(task, result));
    if (problem?.line) news.append(button(`Go to line ${problem.line}`, () => editor.visit(problem.line)));
    if (reason === "open") return;
    news.scrollIntoView({ block: "nearest" });
    if (reason === "mark" || problem) return;
    viewer.root.scrollIntoView({ block: "nearest" }); // on a phone, it is below the code
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) viewer.play();
  }

  function edited() {
    progress.set(id, { code: editor.area.value, setAside });
    again.textContent = againText();
    underWay.abort();
    root.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(execute, PAUSE_IN_TYPING, "preview");
  }

  function againText() {
    if (setAside !== undefined) return "Bring my code back";
    return typeof task.starter === "number" ? `Start from my answer to ${task.starter}` : "Start again";
  }

  const again = button(againText(), () => {
    const code = setAside ?? exerciseStarter(task);
    setAside = setAside === undefined ? editor.area.value : undefined;
    editor.show(code);
    edited();
  });
  const runButton = button("Run", () => execute("run")), markButton = button("Mark", () => execute("mark"));
  again.id = "exercise-again";
  runButton.id = "exercise-run";
  markButton.id = "exercise-mark";
  editor.area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    execute(event.shiftKey ? "mark" : "run");
  });

  const root = element("div", "", "exercise"), brief = element("div", "", "exercise-task");
  const work = element("div", "", "exercise-work"), view = element("div", "", "exercise-view");
  const actions = element("div", "", "exercise-actions"), label = element("label", "Your code, which runs once in each frame");
  label.setAttribute("for", editor.area.id);
  label.append(element("span", "Ctrl+Enter runs, and with Shift marks"));
  brief.append(...task.paragraphs.map((text) => exerciseText("p", text)));
  actions.append(runButton, markButton, again);
  work.append(label, editor.root, actions, news);
  view.append(cases, viewer.root);
  root.append(brief, work, view, exerciseHelp(task));
  container.append(root);
  editor.show(exerciseSaved(task.number, "code") ?? exerciseStarter(task));
  execute("open");

  return () => {
    clearTimeout(timer);
    underWay.abort();
    viewer.close();
  };
}

for (const task of exerciseTasks())
  addSection({
    id: `exercise-${task.number}`,
    title: `Exercise ${task.number}: ${task.title}`,
    after: task.lesson,
    open: (container, params) => exerciseOpen(task, container, params),
  });
