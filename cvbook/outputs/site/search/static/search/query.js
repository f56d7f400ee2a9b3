// Reads a query as terms: its telling words, each with the ways in which the
// book may say it. A way is a phrase, as `Concordance.find` takes one.
"use strict";

class QueryReader {
  static LONGEST = 40; // words

  /** `groups` are lists of names for one thing. */
  constructor(lexicon, groups) {
    this.lexicon = lexicon;
    this.byFirstWord = new Map(); // a key of a word → the names that start with it
    for (const group of groups) {
      const names = group.map((name) => this.read(name)).filter((name) => name.length);
      for (const name of names) {
        for (const key of this.keysOf(name[0])) addTo(this.byFirstWord, key, { name, names });
      }
    }
  }

  /** A term's `own` phrases are its forms, `synonyms` its other names, and
   * `kin` has the words of its root. */
  terms(query) {
    const words = this.read(query);
    const terms = words.map(({ folded, parts }) => ({
      folded,
      own: [[this.lexicon.match(folded)], ...(parts ? [parts] : [])],
      kin: [[this.lexicon.kin(folded)]],
      synonyms: [],
    }));
    for (const { start, end, names } of this.namesIn(words)) {
      const phrases = names.flatMap((name) => this.phrasesOf(name));
      for (const term of terms.slice(start, end)) term.synonyms.push(...phrases);
    }
    const telling = terms.filter(({ folded }) => !Grammar.fillers.has(folded));
    const isFirst = (term, at, all) => all.findIndex((t) => t.folded === term.folded) === at;
    return (telling.length ? telling : terms).filter(isFirst);
  }

  /** A hyphenated word also has its `parts`, which the book may write apart. */
  read(text) {
    const formsOf = (word) => this.lexicon.forms(Words.fold(word));
    return this.joinCompounds(Words.split(text).slice(0, QueryReader.LONGEST))
      .flatMap((word) => (formsOf(word).size ? [word] : Words.unhyphenate(word)))
      .filter(Words.fold)
      .map((word) => {
        const parts = Words.unhyphenate(word);
        const folded = Words.fold(word);
        return { folded, forms: formsOf(word), parts: parts.length > 1 && parts.map(formsOf) };
      });
  }

  /** Two typed words are one if the book hyphenates them. */
  joinCompounds(words) {
    for (const size of [3, 2]) {
      for (let start = 0; start + size <= words.length; start++) {
        const joined = words.slice(start, start + size).join("-");
        const known = [...this.lexicon.forms(Words.fold(joined)).keys()];
        if (known.some((word) => Words.unhyphenate(word).length === size)) {
          words.splice(start, size, joined);
        }
      }
    }
    return words;
  }

  /** What two words share if they are one, or of one root. */
  keysOf({ folded }) {
    return [...Words.readings(folded), `root ${Grammar.root(folded)}`];
  }

  /** Each stretch of `words` that is a name, unless it is within a longer one. */
  namesIn(words) {
    // Only a word that the book lacks is taken for its kin: "normal" is no "normalize".
    const keys = words.map((word) =>
      word.forms.size ? [...Words.readings(word.folded)] : this.keysOf(word),
    );
    const isAt = (at, word) => this.keysOf(word).some((key) => keys[at]?.includes(key));
    const found = keys.flatMap((own, start) =>
      [...new Set(own.flatMap((key) => this.byFirstWord.get(key) ?? []))]
        .filter(({ name }) => name.every((word, n) => isAt(start + n, word)))
        .map(({ name, names }) => ({ start, end: start + name.length, names })),
    );
    const isWithin = (a, b) =>
      b.start <= a.start && a.end <= b.end && b.end - b.start > a.end - a.start;
    return found.filter((a) => !found.some((b) => isWithin(a, b)));
  }

  phrasesOf(name) {
    const whole = name.map(({ forms }) => forms);
    const apart = name.flatMap(({ forms, parts }) => parts || [forms]);
    return apart.length > whole.length ? [whole, apart] : [whole];
  }
}
