// Leads to the same place in another edition, and offers that edition at the
// site's root to a reader who is likely to want it.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const { lang } = document.documentElement;
  const links = all("a.other-edition");
  const offers = all(".resume:not([data-folder=''])");
  const top = (element) => element.getBoundingClientRect().top;

  /** A term's address differs between editions. But they teach it in the same
   * section, and one lists the other's name among its synonyms. */
  function describe(term) {
    const lesson = term.nextElementSibling.querySelector(".taught-in a");
    const number = lesson?.textContent.match(/[\d.]*\d/) ?? "";
    return {
      term: [term.textContent, term.dataset.names].filter(Boolean).join(", ").toLowerCase(),
      taught: lesson ? lesson.pathname.split("/").pop() + number : "",
    };
  }

  /** The section counts most, then the term's own name, a synonym, a word. */
  function likeness(one, other) {
    const [ours, theirs] = [one, other].map(({ term }) => term.split(", "));
    const words = (names) => names.join(" ").split(" ");
    return (
      1000 * Boolean(one.taught && one.taught === other.taught) +
      100 * (ours.includes(theirs[0]) || theirs.includes(ours[0])) +
      10 * ours.filter((name) => theirs.includes(name)).length +
      words(ours).filter((word) => words(theirs).includes(word)).length
    );
  }

  function goToTerm() {
    if (!location.hash.startsWith("#term=")) return;
    const asked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const score = (term) => likeness(asked, describe(term));
    const [best] = all("dt[data-names]").filter(score).sort((a, b) => score(b) - score(a));
    location.replace(`#${best?.id ?? ""}`);
  }

  /** What the address names, while it is in sight. It may be too near the
   * page's end to reach the top. Counted ids differ between editions. */
  function named() {
    const target = document.querySelector("article :target");
    if (!target || /^(id|index-)\d+$/.test(target.id)) return null;
    return top(target) >= 0 && top(target) < innerHeight ? target : null;
  }

  /** The editions sort their terms, and may sort their sources, differently. */
  function entryIn(block) {
    const entries = [...block.querySelectorAll("dt[data-names], .citation")];
    const end = (entry) => (entry.matches("dt") ? entry.nextElementSibling : entry);
    return entries.find((entry) => end(entry)?.getBoundingClientRect().bottom > Place.line());
  }

  function hashFor(anchors) {
    const there = (element) => anchors[element.id] ?? element.id;
    if (!document.querySelector("article section") || !(scrollY || named())) return "";
    const { section, block, number } = Place.current();
    const target = named() ?? entryIn(block);
    if (target?.matches("dt[data-names]")) return String(new URLSearchParams(describe(target)));
    if (target || !number) return there(target ?? section);
    const passed = Place.line() - top(block);
    const share = passed > innerHeight / 2 ? Math.min(passed / block.offsetHeight, 0.99) : 0;
    return `${there(section)}/${(number + share).toFixed(share ? 2 : 0)}`;
  }

  function aim() {
    const q = document.querySelector("article [name=q]")?.value;
    for (const link of links) {
      link.search = q ? new URLSearchParams({ q }) : "";
      link.hash = hashFor(JSON.parse(link.dataset.anchors));
    }
  }

  const folderOf = (offer) => new URL(offer.dataset.folder, location.href);
  const placeIn = (offer) => Place.latest(Memory.placesOf(folderOf(offer).pathname));

  /** The one last read or chosen, or else the browser's first that we have.
   * Where no language is noted, places in only one edition tell it. */
  function wantedLanguage() {
    const read = all(".resume").filter(placeIn).map((offer) => offer.lang);
    const preferred = navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]);
    const known = [lang, ...offers.map((offer) => offer.lang)];
    const wishes = [Memory.get(Memory.keys.language, ""), read.length === 1 && read[0], ...preferred];
    return wishes.find((code) => known.includes(code));
  }

  function makeOffer() {
    const wanted = wantedLanguage();
    for (const offer of offers) {
      const place = placeIn(offer);
      // What follows a finished chapter, that edition's front page knows.
      offer.querySelector("a").href = links.find((link) => link.lang === offer.lang).href.split("#")[0];
      if (place && !place.isFinished) Place.fill(offer, place, folderOf(offer));
      offer.hidden = offer.lang !== wanted;
    }
  }

  const choose = (code) => Memory.set(Memory.keys.language, code);

  goToTerm();
  addEventListener("hashchange", goToTerm);
  for (const event of ["scroll", "hashchange", "pageshow", "input"]) {
    addEventListener(event, aim, { passive: true });
  }
  for (const link of links) {
    link.addEventListener("click", () => {
      aim();
      choose(link.lang);
    });
  }
  for (const offer of offers) {
    offer.querySelector("a").addEventListener("click", () => choose(offer.lang));
    offer.querySelector("button").addEventListener("click", () => {
      choose(lang);
      offer.hidden = true;
    });
  }
  if (offers.length) addEventListener("pageshow", makeOffer);
})();
