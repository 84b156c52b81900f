// The editor: a plain <textarea> over a coloured copy of its text. Tab is left to the browser.

/**
 * @typedef {object} ExerciseEditor
 * @property {HTMLElement} root
 * @property {HTMLTextAreaElement} area
 * @property {(code: string) => void} show
 * @property {(line: number, style: "lit" | "faulty") => void} light a line, or with 0 none
 * @property {(line: number) => void} visit puts the caret there
 */

/** @type {(token: ExerciseToken) => string} */
function exerciseTokenClass({ kind, text }) {
  if (kind !== "word") return kind;
  if (/^(if|else|for|while|do|break|continue|return|let|const|var|function|true|false|of)$/.test(text)) return "keyword";
  return /^([vc]?[xy]|crushed|lift|ledge|place_meeting|abs|sign|round)$/.test(text) ? "given" : "word";
}

/** @type {(code: string) => HTMLElement[]} */
function exerciseColouredLines(code) {
  const lines = [element("div")];
  /** @type {ExerciseToken[]} */
  const tokens = code.length > EXERCISE_LONGEST_CODE ? [{ kind: "space", text: code, line: 1 }] : exerciseTokens(code);
  for (const token of tokens)
    token.text.split("\n").forEach((part, index) => {
      if (index) lines.push(element("div"));
      if (part) lines[lines.length - 1].append(element("span", part, `token-${exerciseTokenClass(token)}`));
    });
  return lines;
}

/**
 * Indents a new line like the last, and takes a closing brace back out.
 * @type {(area: HTMLTextAreaElement, event: InputEvent) => void}
 */
function exerciseIndent(area, event) {
  const before = area.value.slice(0, area.selectionStart), line = before.slice(before.lastIndexOf("\n") + 1);
  if (event.inputType === "insertLineBreak") {
    const indent = line.slice(0, line.search(/\S|$/)) + (/\{\s*$/.test(line) ? "  " : "");
    // Unlike a write to `value`, this can be undone.
    if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  } else if (event.inputType === "insertText" && event.data === "}" && /^ {2,}$/.test(line)) {
    area.selectionStart -= 2;
  }
}

/** @type {(changed: () => void) => ExerciseEditor} */
function exerciseEditor(changed) {
  const root = element("div", "", "exercise-editor"), copy = element("div", "", "exercise-lines");
  const area = document.createElement("textarea");
  const attributes = { id: "exercise-code", spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
  for (const [name, value] of Object.entries(attributes)) area.setAttribute(name, value);
  copy.setAttribute("aria-hidden", "true");
  root.append(copy, area);

  let waiting = 0;
  function colourIn() {
    cancelAnimationFrame(waiting);
    waiting = 0;
    copy.textContent = "";
    for (const line of exerciseColouredLines(area.value)) copy.append(line);
  }
  area.addEventListener("beforeinput", (event) => exerciseIndent(area, event));
  area.addEventListener("input", () => {
    waiting = waiting || requestAnimationFrame(colourIn); // a keyboard's paste can be an event for each line
    changed();
  });
  return {
    root,
    area,
    show(code) {
      area.value = code;
      colourIn();
    },
    light(line, style) {
      if (waiting) colourIn();
      copy.querySelector(`.${style}`)?.classList.remove(style);
      copy.children[line - 1]?.classList.add(style);
    },
    visit(line) {
      const end = area.value.split("\n").slice(0, line).join("\n").length;
      area.focus();
      area.setSelectionRange(end, end);
    },
  };
}
