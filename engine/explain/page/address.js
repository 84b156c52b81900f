// The part of the address after its #. Browsers refuse a page that changes it too often, so after
// a burst of changes the latest one waits its turn.

const address = (() => {
  const BURST = 30, MILLISECONDS_EACH = 500;
  /** @type {string | undefined} */
  let waiting;
  let timer = 0, paidUntil = 0;

  function write() {
    timer = 0;
    if (waiting === undefined) return;
    paidUntil = Math.max(paidUntil, performance.now()) + MILLISECONDS_EACH;
    history.replaceState(null, "", `#${waiting}`);
    waiting = undefined;
  }

  window.addEventListener("hashchange", () => (waiting = undefined));
  return {
    get: () => waiting ?? location.hash.slice(1),
    /**
     * A change that another will soon follow, as in playing, is not `urgent`.
     * @type {(text: string, urgent?: boolean) => void}
     */
    set(text, urgent = true) {
      waiting = text === location.hash.slice(1) ? undefined : text;
      if (urgent && paidUntil - performance.now() < BURST * MILLISECONDS_EACH) write();
      else timer ||= setTimeout(write, 2 * MILLISECONDS_EACH);
    },
  };
})();

