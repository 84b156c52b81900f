// The list of sections, and progress as a file to hand in.

const MOST_FILE_BYTES = 2e6;

/** @type {(section: Section) => boolean} */
const isDone = ({ id }) => progress.get(id).done === true;

/** @type {(section: Section) => HTMLElement} */
function contentsRow(section) {
  const row = element("li", "", section.after ? "follower" : ""), link = document.createElement("a");
  const tick = element("span", isDone(section) ? "✓" : "", "tick");
  if (isDone(section)) tick.setAttribute("aria-label", "done");
  if (section === current.section) link.setAttribute("aria-current", "page");
  Object.assign(link, { href: linkTo(section), onclick: () => contents().close() });
  link.append(tick, element("bdi", section.title));
  row.append(link);
  return row;
}

const contents = () => /** @type {HTMLDialogElement} */ (byId("contents"));
const nameField = () => /** @type {HTMLInputElement} */ (byId("learner"));

function showContents() {
  const { name } = progress.get(LEARNER);
  byId("sections").replaceChildren(...sections.map(contentsRow));
  nameField().value = typeof name === "string" ? name : "";
  contents().showModal();
  /** @type {HTMLElement} */ (byId("sections").querySelector("[aria-current]")).focus();
}

function showCount() {
  const done = sections.filter(isDone).length;
  setText(byId("count"), `${done} of ${sections.length} done`);
  byId("bar").style.width = `${(100 * done) / sections.length}%`;
}

/** What a teacher reads first comes first. */
function saveProgress() {
  const learner = nameField().value.trim();
  const file = {
    course: resource("name"),
    learner,
    done: sections.filter(isDone).map(({ title }) => title),
    notDone: sections.filter((section) => !isDone(section)).map(({ title }) => title),
    progress: progress.all(),
  };
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(file, null, 2)}\n`], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `progress${learner && `-${learner}`}.json` }).click();
  setTimeout(URL.revokeObjectURL, 60000, href);
}

/** @type {(file: File) => Promise<Progress>} */
async function readProgress(file) {
  const read = file.size > MOST_FILE_BYTES ? null : await file.text().then(JSON.parse).catch(() => null);
  if (!isRecord(read) || !isProgress(read.progress)) throw new Error("it is not a file of progress");
  if (read.course !== resource("name")) throw new Error(`it belongs to the course “${read.course}”`);
  return read.progress;
}

/** @type {(next: Progress) => void} */
function restoreProgress(next) {
  progress.replace(next);
  followAddress();
}

/** @type {(file: File) => Promise<void>} */
async function loadProgress(file) {
  const before = progress.all();
  contents().close();
  try {
    restoreProgress(await readProgress(file));
    announce(`Loaded ${file.name}, in place of the work that was here.`, button("Undo", () => restoreProgress(before)));
  } catch (error) {
    announce(`${file.name} was not loaded: ${/** @type {Error} */ (error).message}. Your work is as it was.`);
  }
}

function connectContents() {
  const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
  byId("show-contents").onclick = showContents;
  byId("close-contents").onclick = () => contents().close();
  contents().addEventListener("click", ({ target }) => target === contents() && contents().close());
  nameField().oninput = () => progress.set(LEARNER, { name: nameField().value });
  byId("save").onclick = saveProgress;
  byId("load").onclick = () => chooser.click();
  chooser.onchange = () => {
    if (chooser.files?.length) loadProgress(chooser.files[0]);
    chooser.value = "";
  };
  byId("licences").textContent = resource("licences");
  document.addEventListener("progressed", showCount);
}

