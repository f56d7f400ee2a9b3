// What a word is. The book's text and the reader's query both go through this
// file; the language's `grammar.js` knows a word's forms.
"use strict";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** For a map of lists. */
function addTo(map, key, value) {
  if (map.has(key)) map.get(key).push(value);
  else map.set(key, [value]);
}

const Words = (() => {
  const APOSTROPHES = "ʼ'’‘`´ʹ′";
  const LETTERS = "[\\p{L}\\p{N}\\p{M}]+";
  const HYPHENS = "\\-‐‑";
  const WORD = new RegExp(
    `${LETTERS}(?:[${APOSTROPHES}${HYPHENS}_\u00ad]${LETTERS})*`,
    "gu",
  );
  const IGNORED = new RegExp(`[${APOSTROPHES}${HYPHENS}_\u00ad\\p{M}]`, "gu");
  const HYPHEN = new RegExp(`[${HYPHENS}]`, "u");
  const NAME_PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

  /** One spelling for every letter case, apostrophe and hyphen. */
  const fold = (word) => Grammar.respell(word.normalize().toLowerCase()).replace(IGNORED, "");

  /** What else finds a word: a half of a hyphenated one, and `kfold` or `fold`
   * in `StratifiedKFold`. */
  function parts(word) {
    if (Grammar.isInflected(word)) {
      const pieces = word.split(HYPHEN);
      return pieces.length > 1 ? pieces.map(fold) : [];
    }
    const pieces = word.match(NAME_PART) ?? [];
    const tails = pieces.map((_, start) => pieces.slice(start).join(""));
    return pieces.length > 1 ? [...pieces, ...tails.slice(1)].map(fold) : [];
  }

  return {
    fold,
    readings: Grammar.readings,
    parts,
    isInflected: Grammar.isInflected,
    isFiller: (word) => Grammar.fillers.has(fold(word)),
    split: (text) => text.match(WORD) ?? [],
    replace: (text, change) => text.replace(WORD, change),
    locate: (text) => [...text.matchAll(WORD)],
    unhyphenate: (word) => word.split(HYPHEN),
  };
})();
