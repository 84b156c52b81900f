// A lesson's text. Its own terms are explained under the paragraph that first has them, and a term
// of an earlier lesson is explained there when it is pressed.

/**
 * Scripts that are written without spaces have no edges to a word.
 * @type {(word: string) => RegExp}
 */
function termPattern(word) {
  const letter = "[\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\d_]";
  return new RegExp(`(^|(?!${letter})[^])(${word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}s?)(?!${letter})`, "iu");
}

/** @type {(tag: string, text: string, className?: string) => HTMLElement} */
const prose = (tag, text, className) => Object.assign(element(tag, text, className), { dir: "auto" });

/** @type {(term: Term) => HTMLElement} */
function termNote({ word, meaning }) {
  const note = prose("p", "", "term");
  note.append(element("dfn", word), " ", meaning);
  return note;
}

/** @type {(text: string, note: HTMLElement) => HTMLElement} */
function termButton(text, note) {
  const made = button(text, () => made.setAttribute("aria-expanded", `${!note.toggleAttribute("hidden")}`));
  made.className = "known";
  made.setAttribute("aria-expanded", "false");
  note.hidden = true;
  return made;
}

/**
 * Where it must wrap, it does so between its clauses.
 * @type {(text: string) => HTMLElement}
 */
function codeLine(text) {
  const line = element("pre"), clauses = text.replace(/^ {1,4}/, "").match(/.+?(?:(?:[;{)*]|&&|\S ) +(?![*&{ ])|$)/g) ?? [];
  line.append(...clauses.map((clause) => element("span", clause)));
  return line;
}

/** @type {(own: Term[], earlier: Term[]) => {paragraph: (text: string) => HTMLElement[], rest: () => HTMLElement[]}} */
function termWriter(own, earlier) {
  const waiting = new Set(new Map([...earlier, ...own].map((term) => [term.word.toLowerCase(), term])).values());

  /**
   * The term that starts first, and of those the longest.
   * @type {(text: string) => {term: Term, start: number, found: string} | undefined}
   */
  function firstIn(text) {
    const matches = [...waiting].flatMap((term) => {
      const match = termPattern(term.word).exec(text);
      return match ? [{ term, start: match.index + match[1].length, found: match[2] }] : [];
    });
    return matches.sort((a, b) => a.start - b.start || b.found.length - a.found.length)[0];
  }

  return {
    paragraph(text) {
      if (/^\s/.test(text)) return [codeLine(text)];
      const made = prose("p", ""), notes = [];
      for (let match; (match = firstIn(text)); text = text.slice(match.start + match.found.length)) {
        const { term, start, found } = match, note = termNote(term);
        waiting.delete(term);
        made.append(text.slice(0, start), own.includes(term) ? element("b", found, "new") : termButton(found, note));
        notes.push(note);
      }
      made.append(text);
      return [made, ...notes];
    },
    rest: () => own.filter((term) => waiting.has(term)).map(termNote),
  };
}

