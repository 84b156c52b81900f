// A lesson's questions, which check themselves.

/**
 * Case, spacing and the way that a number is written make no difference to a typed answer.
 * @type {(text: string) => string | number}
 */
function plainAnswer(text) {
  const plain = text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace("−", "-").trim().replace(/[.。]$/, "");
  return /^[-+]?\d*[.,]?\d+$/.test(plain) ? Number(plain.replace(",", ".")) : plain;
}

/** @type {(question: Question, name: string, given: string) => HTMLElement[]} */
function answerFields({ text, answers }, name, given) {
  if (answers.every(({ right }) => right)) {
    const field = Object.assign(document.createElement("input"), { name, value: given, dir: "auto", autocomplete: "off" });
    field.setAttribute("aria-label", text);
    return [field];
  }
  return answers.map((answer) => {
    const label = prose("label", "", "choice"), value = answer.text;
    label.append(Object.assign(document.createElement("input"), { type: "radio", name, value, checked: value === given }), element("span", value));
    return label;
  });
}

/** @type {(id: string, question: Question) => {given: string, tries: number, right: boolean, shown: boolean}} */
function recordOf(id, question) {
  const { given, tries, right, shown } = progress.get(id).answers?.[question.text] ?? {};
  return { given: typeof given === "string" ? given : "", tries: Number(tries) || 0, right: right === true, shown: shown === true };
}

/** @type {(id: string, question: Question, all: Question[]) => HTMLElement} */
function questionForm(id, question, all) {
  const form = document.createElement("form"), group = element("fieldset"), verdict = element("div", "", "verdict");
  const typed = question.answers.every(({ right }) => right);

  /** @type {(given: string) => Answer | undefined} */
  const answerTo = (given) => question.answers.find(({ text }) => (typed ? plainAnswer(text) === plainAnswer(given) : text === given));

  /** @type {(changes: object) => void} */
  function record(changes) {
    progress.set(id, { answers: { ...progress.get(id).answers, [question.text]: { ...recordOf(id, question), ...changes } } });
    progress.set(id, { done: all.every((each) => recordOf(id, each).right) });
  }

  /** @type {(tone: string, heading: string, reason: string) => void} */
  function tell(tone, heading, reason) {
    verdict.dataset.tone = tone;
    verdict.replaceChildren(prose("b", heading), prose("p", reason));
  }

  /** @type {(given: string) => void} */
  function judge(given) {
    const answer = answerTo(given), reasoned = question.answers.find(({ right, reason }) => right && reason);
    if (answer?.right) return tell("right", "Right.", answer.reason || (reasoned?.reason ?? ""));
    tell("wrong", "Not quite.", answer?.reason || "Try it in the scene, and answer again.");
    if (!typed) return;
    verdict.append(button("Show the answer", () => {
      record({ shown: true });
      tell("shown", question.answers[0].text, reasoned?.reason ?? "");
      check.focus();
    }));
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const given = `${new FormData(form).get("answer") ?? ""}`, before = recordOf(id, question);
    if (!given.trim()) return tell("shown", typed ? "Type an answer first." : "Choose an answer first.", "");
    if (!before.right) record({ given, tries: before.tries + 1, right: answerTo(given)?.right === true });
    judge(given);
  };
  form.oninput = () => verdict.replaceChildren();

  const { given } = recordOf(id, question), check = element("button", "Check", "check");
  form.className = "question panel";
  verdict.setAttribute("role", "status");
  group.append(prose("legend", question.text), ...answerFields(question, "answer", given), check);
  form.append(element("h2", "Question"), group, verdict);
  if (given) judge(given);
  return form;
}

