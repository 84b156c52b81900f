// Starts the engine, and opens the course.

async function startCourse() {
  const engine = wrapEngine(await instantiate(await engineModule, {}), resourceBytes("pack"));
  for (const lesson of lessonSections(engine)) sections.push(lesson, ...followers.filter(({ after }) => after === lesson.id));
  connectContents();
  byId("copy").onclick = copyAddress;
  window.addEventListener("hashchange", followAddress);
  followAddress();
}

startCourse().catch((error) => {
  setText(byId("title"), `The course could not start in this browser: ${error.message}`);
  throw error;
});
