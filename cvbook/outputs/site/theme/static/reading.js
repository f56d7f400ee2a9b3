// Which pages are read in order, and which of them the reader has read through.
const Reading = (() => {
  const PACE = 1000; // ms in sight for each paragraph: quicker is a glance
  const SHARE = 0.75; // of the paragraphs, for some sections are optional
  const { content_root, page } = document.documentElement.dataset;
  const book = new URL(content_root, location.href);
  const paragraphs = [...document.querySelectorAll("article section > :is(h1, p:not(.site-only))")];
  const lastSection = [...document.querySelectorAll("article > section > section")].pop();

  /** All up to the last numbered chapter, and the rest of its part. What
   * follows, or trails at the book's very end, is for looking things up. */
  function linksInOrder() {
    const parts = [...document.querySelectorAll(".menu-part")].map((part) =>
      [...part.querySelectorAll("a:not([href^='#']), [aria-current=page]")],
    );
    const all = parts.flat();
    const last = all.filter((link) => link.querySelector(".number")).pop() ?? all.at(-1);
    const part = parts.find((links) => links.includes(last));
    const end = part === parts.at(-1) ? last : part?.at(-1);
    return all.slice(0, all.indexOf(end) + 1);
  }

  const chapters = linksInOrder().map((link) => ({
    link,
    page: link.matches("[aria-current]") ? page : link.pathname.slice(book.pathname.length),
    title: [...link.children].map((part) => part.textContent).join(". "),
  }));
  const isChapter = (name) => chapters.some((chapter) => chapter.page === name);

  // For each page: true, or the numbers of the paragraphs read so far.
  const progress = () => Memory.get(Memory.keys.read, {});
  const isRead = (name) => progress()[name] === true;

  function nextAfter(name) {
    const later = chapters.slice(chapters.findIndex((chapter) => chapter.page === name) + 1);
    return later.find((chapter) => !isRead(chapter.page));
  }

  function isInSight(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > document.querySelector(".bar").offsetHeight && top < innerHeight;
  }

  /** Counts one more of the paragraphs in sight; true if that ends the page. */
  function countParagraph() {
    const all = progress();
    if (all[page] === true) return false;
    const seen = Array.isArray(all[page]) ? all[page] : [];
    const next = paragraphs.findIndex((each, at) => !seen.includes(at) && isInSight(each));
    if (next >= 0) seen.push(next);
    const isDone = seen.length >= SHARE * paragraphs.length && isInSight(lastSection ?? paragraphs.at(-1));
    if (next >= 0 || isDone) Memory.set(Memory.keys.read, { ...all, [page]: isDone || seen });
    return isDone;
  }

  function markMenu() {
    for (const { link, page } of chapters) {
      link.querySelector(".was-read")?.remove();
      if (!isRead(page)) continue;
      const mark = document.createElement("span");
      mark.className = "was-read";
      mark.title = link.closest(".menu-part").dataset.read;
      mark.setAttribute("role", "img");
      mark.setAttribute("aria-label", mark.title);
      link.append(mark);
    }
  }

  let timer = null;

  function tick() {
    if (document.hidden || !countParagraph()) return;
    markMenu();
    dispatchEvent(new Event("cvbook-read"));
  }

  function start() {
    if (isChapter(page)) timer ??= setInterval(tick, PACE);
  }

  // What was just cleared must not come back before the reader reads on.
  function stop() {
    clearInterval(timer);
    timer = null;
  }

  Memory.watch(markMenu);
  addEventListener("cvbook-cleared", stop);
  start();
  return { isChapter, isRead, nextAfter, start };
})();
