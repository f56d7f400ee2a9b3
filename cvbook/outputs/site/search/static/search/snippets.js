// Chooses what a result quotes, and tells the opened page where that is.
// `terms` has, for each word of the query, its `rarity` and the section's
// `words` that match it.
"use strict";

const Snippets = (() => {
  const SNIPPET = 200; // characters
  const LEAD = 50; // of them before the first match
  const CONTEXT = 40; // characters on each side that tell one match from another

  const matches = (text, terms) =>
    Words.locate(text).filter(([word]) => terms.some((t) => t.words.has(word)));

  /** The stretch of `texts` that holds the most of the query. */
  function bestPassage(texts, terms) {
    let best = { worth: 0 };
    for (const text of texts) {
      const found = matches(text, terms);
      for (const { index } of found) {
        const near = found.filter(
          (other) => other.index >= index && other.index < index + SNIPPET - LEAD,
        );
        const held = terms.filter((t) => near.some(([w]) => t.words.has(w)));
        const worth = sum(held.map(({ rarity }) => rarity));
        if (worth > best.worth) best = { worth, text, index };
        if (held.length === terms.length) return best;
      }
    }
    return best;
  }

  function excerpt({ text, index }) {
    const isCut = index > LEAD && text.length > SNIPPET;
    const start = isCut ? text.lastIndexOf(" ", index - LEAD) + 1 : 0;
    const end = text.indexOf(" ", start + SNIPPET);
    const body = text.slice(start, end < 0 ? undefined : end);
    return `${start ? "… " : ""}${body}${end < 0 ? "" : " …"}`;
  }

  /** `kind` is "prose", "code", "opening", or "hidden" with no `text`. */
  function choose(section, terms) {
    const prose = bestPassage(section.text, terms);
    const code = bestPassage([...section.code, ...section.folded_code], terms);
    const title = bestPassage([section.title], terms);
    if (code.worth > Math.max(prose.worth, title.worth)) return { kind: "code", ...code };
    if (prose.worth) return { kind: "prose", ...prose };
    const opening = { kind: "opening", text: section.text.join(" "), index: 0 };
    if (title.worth) return opening;
    return bestPassage(section.hidden, terms).worth ? { kind: "hidden" } : opening;
  }

  /** The section's address, with what `found.js` needs to show the passage. */
  function address(section, terms, { kind, text, index }) {
    const [page, anchor = ""] = section.url.split("#");
    const shown = [section.title, section.text, section.code, section.folded_code];
    const texts = kind === "hidden" ? section.hidden : shown.flat();
    const words = new Set(Words.split(texts.join("\n")));
    const mark = [...words].filter((word) => terms.some((t) => t.words.has(word)));
    if (!mark.length) return section.url;
    const query = new URLSearchParams({ mark: mark.join(" "), in: anchor });
    if (kind === "hidden") query.set("folded", "1");
    if (kind === "prose" || kind === "code") {
      query.set("before", text.slice(Math.max(0, index - CONTEXT), index));
      query.set("from", text.slice(index, index + CONTEXT));
    }
    return `${page}?${query}${anchor && `#${anchor}`}`;
  }

  return { matches, excerpt, choose, address };
})();
