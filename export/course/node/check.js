// Opens, draws and runs each lesson as the page will. course.py puts this after engine.js.

/** @type {{readFileSync: (path: string) => Uint8Array}} */
// @ts-ignore: Node's own
const files = require("fs");
/** @type {{exitCode: number}} */
// @ts-ignore: Node's own
const program = process;

async function checkLessons() {
  const calls = await instantiate(await WebAssembly.compile(files.readFileSync("module")), {});
  const engine = wrapEngine(calls, files.readFileSync("pack"));
  for (let index = 0; index < engine.lessonCount; index++) {
    const lesson = engine.open(index);
    if (lesson.frames > MOST_FRAMES)
      throw new Error(`${lesson.file}: it has ${lesson.frames} frames, and a lesson in a page is limited to ${MOST_FRAMES}`);
    engine.scene();
    for (let frame = 0; frame < (lesson.frames || USUAL_FRAMES); frame++) engine.stepForStops(-1, lesson.watched);
  }
}

checkLessons().catch((error) => {
  // The program has read the lesson already, so a name that is unknown here is the demo game's.
  const hint = "; a page has the built-in objects and those of the lessons, and nothing of the demo game";
  console.error(error.message.replace(/(: unknown \w+ '.*?').*/, `$1${hint}`));
  program.exitCode = 1;
});
