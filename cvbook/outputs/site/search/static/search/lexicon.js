// The words of the book, and which of them a typed word stands for.
"use strict";

class Lexicon {
  // How much a word of the book counts, by the way it matched.
  static FORM = 1;
  static PART = 0.5;
  static START = 0.3;
  static KIN = 0.5;
  static SHORTEST_START = 3;

  /** `uses` says how often the book has each word, as written. */
  constructor(uses) {
    this.uses = uses;
    this.byReading = new Map(); // reading → word as written → weight
    this.byRoot = new Map(); // root → words as written
    this.spellings = new Map(); // folded word or part → words as written
    for (const word of uses.keys()) {
      for (const part of Words.parts(word)) this.add(part, word, Lexicon.PART);
      const folded = Words.fold(word);
      this.add(folded, word, Lexicon.FORM);
      addTo(this.byRoot, Grammar.root(folded), word);
    }
  }

  add(folded, word, weight) {
    addTo(this.spellings, folded, word);
    for (const reading of Words.readings(folded)) {
      if (!this.byReading.has(reading)) this.byReading.set(reading, new Map());
      this.byReading.get(reading).set(word, weight);
    }
  }

  /** The book's words for a folded one, each with its weight. */
  match(folded) {
    const words = this.forms(folded);
    // A name may be typed in part; "class" must not bring "classifier".
    return words.size && Words.isInflected(folded) ? words : this.addStartingWith(folded, words);
  }

  /** Other words from the same root: a verb leads to its noun. */
  kin(folded) {
    const words = this.byRoot.get(Grammar.root(folded)) ?? [];
    return new Map(words.map((word) => [word, Lexicon.KIN]));
  }

  forms(folded) {
    const words = new Map();
    for (const reading of Words.readings(folded)) {
      for (const [word, weight] of this.byReading.get(reading) ?? []) {
        words.set(word, Math.max(weight, words.get(word) ?? 0));
      }
    }
    return words;
  }

  addStartingWith(start, words) {
    if (start.length < Lexicon.SHORTEST_START) return words;
    for (const [folded, written] of this.spellings) {
      if (!folded.startsWith(start)) continue;
      for (const word of written) if (!words.has(word)) words.set(word, Lexicon.START);
    }
    return words;
  }

  /** Whether it is a form of a word of the book, or the start of one. */
  has(folded) {
    return this.forms(folded).size > 0 || this.addStartingWith(folded, new Map()).size > 0;
  }

  count(words) {
    return [...words].reduce((sum, word) => sum + this.uses.get(word), 0);
  }

  /** A folded word as the book mostly writes it: with its hyphens, say. */
  written(folded) {
    const words = [...(this.spellings.get(folded) ?? [])];
    words.sort((a, b) => this.uses.get(b) - this.uses.get(a));
    const tails = words.flatMap((word) => [...word].map((_, start) => word.slice(start)));
    const isIt = (text) => Words.fold(text) === folded && Words.split(text)[0] === text;
    return words.find(isIt) ?? tails.find(isIt) ?? folded;
  }
}
