// Reading a learner's JavaScript: enough to colour it, to guard its loops, and to explain a bracket.

/**
 * @typedef {"comment" | "string" | "number" | "word" | "space" | "sign"} ExerciseTokenKind
 * @typedef {{kind: ExerciseTokenKind, text: string, line: number}} ExerciseToken
 */

/** @type {[ExerciseTokenKind, RegExp][]} */
const exercisePatterns = [
  ["space", /\s+/y],
  ["comment", /\/\/.*|\/\*[^]*?(?:\*\/|$)/y],
  ["string", /"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|`(?:\\[^]|[^`\\])*`?/y],
  ["number", /\.?\d[\w.]*/y],
  ["word", /[\p{ID_Start}_$][\p{ID_Continue}$]*/uy],
  ["sign", /\+\+|--|[^]/uy],
];

/** @type {[ExerciseTokenKind, RegExp]} */
const exerciseRegExp = ["string", /\/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\//y];

/** @type {(token: ExerciseToken) => boolean} */
const exerciseIsCode = (token) => token.kind !== "space" && token.kind !== "comment";

/** @type {(code: string) => ExerciseToken[]} */
function exerciseTokens(code) {
  const tokens = [];
  for (let at = 0, line = 1, last = ""; at < code.length; ) {
    const mayBeRegExp = /^([(,=:[!&|?{;]|return|)$/.test(last);
    for (const [kind, pattern] of mayBeRegExp ? [exerciseRegExp, ...exercisePatterns] : exercisePatterns) {
      pattern.lastIndex = at;
      const text = pattern.exec(code)?.[0];
      if (!text) continue;
      const token = { kind, text, line };
      tokens.push(token);
      if (exerciseIsCode(token)) last = text;
      at += text.length;
      line += text.split("\n").length - 1;
      break;
    }
  }
  return tokens;
}

/**
 * The code with a call of `$turn(line)` in each loop's condition, or `$each` around the list of a
 * `for … of`, and every line where it was.
 * @type {(code: string) => string}
 */
function exerciseGuarded(code) {
  const tokens = exerciseTokens(code), words = tokens.filter(exerciseIsCode);
  /** @type {Map<ExerciseToken, string>} */
  const replaced = new Map();
  /** @type {{waiting: number, wraps: boolean}[]} Open brackets. `waiting` is the line of a `for` that is not yet guarded. */
  const open = [];
  words.forEach((token, index) => {
    const before = words[index - 1], keyword = words[index - 2]?.text === "." ? "" : before?.text;
    const inner = open[open.length - 1], { text } = token;
    const beginsList = text === "of" && /^(?!(let|const|var)$)[\p{ID_Continue}$\]}]/u.test(before?.text ?? "");
    if (inner?.waiting && (text === ";" || beginsList)) {
      const comma = words[index + 1]?.text === ";" ? "" : ",";
      replaced.set(token, beginsList ? `of $each(${inner.waiting}, ` : `;$turn(${inner.waiting})${comma}`);
      Object.assign(inner, { waiting: 0, wraps: beginsList });
    }
    if (token.kind !== "sign") return;
    if (text === "(" && keyword === "while") replaced.set(token, `($turn(${before.line}), `);
    if ("([{".includes(text)) open.push({ waiting: text === "(" && keyword === "for" ? before.line : 0, wraps: false });
    if (")]}".includes(text) && open.pop()?.wraps) replaced.set(token, `)${text}`);
  });
  return tokens.map((token) => replaced.get(token) ?? token.text).join("");
}

/**
 * Only Firefox gives the line here. It counts two of the function's own.
 * @type {(code: string) => ExerciseProblem | null}
 */
function exerciseSyntaxError(code) {
  try {
    new Function(`"use strict"; ${code}`); // compiled, and never called
    return null;
  } catch (error) {
    const { message, lineNumber = 2 } = /** @type {Error & {lineNumber?: number}} */ (error);
    return { line: lineNumber - 2, message };
  }
}

/**
 * What is better said here than by the browser: a bracket without its partner, and a variable of the
 * box's that is declared anew, which would hide it.
 * @type {(code: string) => ExerciseProblem | null}
 */
function exerciseSlip(code) {
  const words = exerciseTokens(code).filter(exerciseIsCode), parses = !exerciseSyntaxError(code);
  /** @type {ExerciseToken[]} */
  const open = [];
  for (const [index, token] of words.entries()) {
    const { text, line } = token, next = words[index + 1]?.text ?? "";
    if (!open.length && /^(let|const|var)$/.test(text) && /^([vc]?[xy]|crushed|lift)$/.test(next))
      return { line, message: `\`${next}\` exists already, and \`${text}\` would make another that hides it. Leave \`${text}\` out, or choose another name.` };
    if (!parses && /^(int|float|double|bool)$/.test(text) && words[index + 1]?.kind === "word")
      return { line, message: `JavaScript has no \`${text}\`. Make a variable with \`let\`.` };
    if (token.kind !== "sign") continue;
    if ("([{".includes(text)) open.push(token);
    if (!")]}".includes(text)) continue;
    const partner = open.pop();
    if (parses || partner?.text === "([{"[")]}".indexOf(text)]) continue;
    if (partner && partner.text !== "{") return { line: partner.line, message: `This \`${partner.text}\` is never closed.` };
    return { line, message: `This \`${text}\` closes nothing.` };
  }
  const last = open.pop();
  return last && !parses ? { line: last.line, message: `This \`${last.text}\` is never closed.` } : null;
}
