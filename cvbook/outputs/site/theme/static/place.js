// Remembers where the reader stopped, and offers that place on their return:
// each page its own, and the front page the latest in a chapter.
const Place = (() => {
  const REST = 400; // ms without scrolling, after which a place is noted
  const root = document.documentElement;
  const { page } = root.dataset;
  const book = new URL(root.dataset.content_root, location.href);
  const offer = document.querySelector(".resume");
  const isFront = Boolean(document.querySelector(".front"));
  const hasPlace = Reading.isChapter(page) || Boolean(document.querySelector(".outline"));
  const sections = [...document.querySelectorAll("article section")];
  const query = new URLSearchParams(location.search);
  const isSentHere = Boolean(location.hash) || (query.has("mark") && query.has("in"));
  let openedAt = null;
  let hasMoved = false;
  let hasReadAll = false; // during this visit
  let timer;

  /** The latest comes first. */
  function places(key = Memory.keys.places) {
    const isWhole = (place) => ["page", "at", "title"].every((part) => typeof place?.[part] === "string");
    return Memory.get(key, []).filter(isWhole);
  }

  const latest = (key) => places(key).find((place) => Reading.isChapter(place.page));
  const own = (name) => places().find((place) => place.page === name);
  const line = () => document.querySelector(".bar").offsetHeight + 24;

  /** A section and a block of it: unlike pixels, these suit any screen. */
  function current() {
    const hasBegun = (element) => element.getBoundingClientRect().top <= line();
    const section = sections.filter(hasBegun).pop() ?? sections[0];
    const blocks = [...section.children];
    const block = blocks.find((each) => each.getBoundingClientRect().bottom > line()) ?? blocks.at(-1);
    return { section, block, number: blocks.indexOf(block) };
  }

  function keep() {
    const { section, number } = current();
    const heading = (section.closest("article > section > section") ?? section).querySelector("h1, h2");
    const isAtEnd = document.querySelector("article").getBoundingClientRect().bottom <= innerHeight;
    const isFinished = Reading.isChapter(page) && (hasReadAll || isAtEnd);
    const place = { page, at: `${section.id}/${number}`, title: heading.textContent, isFinished };
    Memory.set(Memory.keys.places, [place, ...places().filter((other) => other.page !== page)]);
    Memory.set(Memory.keys.language, root.lang);
  }

  // Only after a scroll: closing a forgotten tab must not make it the latest.
  function note() {
    if (timer && hasPlace && hasMoved && scrollY > innerHeight) keep();
    timer = clearTimeout(timer);
  }

  // A glance at a linked passage is not reading, and moves no place.
  function watch() {
    if (Math.abs(scrollY - openedAt) > innerHeight) {
      hasMoved = offer.hidden = true;
      Reading.start();
    }
    clearTimeout(timer);
    timer = setTimeout(note, REST);
  }

  function startAfresh() {
    openedAt = scrollY;
    hasMoved = hasReadAll = false;
  }

  /** `#section/3` is no element's id, so the browser leaves it to us.
   * `#section/3.5` is halfway down that block. */
  function goToPlace() {
    const [, id, block, share = 0] = location.hash.match(/^#(.+)\/(\d+)(\.\d+)?$/) ?? [];
    if (!id) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    offer.hidden = true;
    const section = document.getElementById(id);
    const target = section?.children[block] ?? section;
    if (!target) return;
    target.scrollIntoView();
    scrollBy(0, share * target.offsetHeight);
    target.tabIndex = -1;
    target.classList.add("resumed");
    target.focus({ preventScroll: true });
  }

  /** After a finished chapter comes the next unread one, if there is any. */
  function onward(place) {
    if (!place?.isFinished) return place;
    const next = Reading.nextAfter(place.page);
    return next && (own(next.page) ? onward(own(next.page)) : next);
  }

  /** Words `card` for a place, or for a chapter's start, in that edition. */
  function fill(card, place, edition) {
    const [lead, link] = card.querySelectorAll("span, a");
    lead.textContent = place.at ? lead.dataset.stopped : lead.dataset.finished;
    card.querySelector("b").textContent = place.title;
    link.textContent = link.dataset.resume;
    link.href = (place.page === page ? "" : edition + place.page) + (place.at ? `#${place.at}` : "");
  }

  function makeOffer() {
    const place = onward(isFront ? latest() : own(page));
    offer.hidden = !place || isSentHere || hasMoved || scrollY > innerHeight;
    if (place) fill(offer, place, book);
  }

  function start() {
    startAfresh();
    addEventListener("scroll", watch, { passive: true });
    addEventListener("pagehide", note);
  }

  goToPlace();
  addEventListener("hashchange", goToPlace);
  addEventListener("pageshow", start, { once: true });
  addEventListener("pageshow", makeOffer);
  addEventListener("cvbook-read", () => {
    hasReadAll = true;
    keep();
  });
  addEventListener("cvbook-cleared", () => {
    // Later, for guesses that are forgotten fold up and move the text.
    requestAnimationFrame(startAfresh);
    hasMoved = false;
    offer.hidden = true;
  });
  offer.querySelector("button").addEventListener("click", () => (offer.hidden = true));
  return { current, line, latest, fill };
})();
