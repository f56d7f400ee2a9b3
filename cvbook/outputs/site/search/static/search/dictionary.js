// Whether a word that the book lacks is right as it stands, and so no typo.
"use strict";

const Dictionary = (() => {
  // The language's `common.js` is a Bloom filter: each of its words has set
  // these bits. `benchmarks/search_words.py` writes it, with the same hash.
  const BYTES = atob(COMMON.bits);
  const ABBREVIATION = /^\p{Lu}{2,4}s?$/u;

  function hash(word, seed) {
    let value = seed;
    for (const letter of word) {
      value = Math.imul(value ^ letter.codePointAt(0), 0x9e3779b1);
      value ^= value >>> 15;
    }
    return value >>> 0;
  }

  function isCommon(folded) {
    for (let seed = 0; seed < COMMON.hashes; seed++) {
      const bit = hash(folded, seed << 16) % (8 * BYTES.length);
      if (!((BYTES.charCodeAt(bit >> 3) >> bit % 8) & 1)) return false;
    }
    return true;
  }

  const has = (word) =>
    Words.isFiller(word) || ABBREVIATION.test(word) || isCommon(Words.fold(word));

  return { has };
})();
