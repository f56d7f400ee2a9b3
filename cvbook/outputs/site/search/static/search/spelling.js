// Guesses what was meant by a query that has words the book does not.
"use strict";

class Spelling {
  static SHORTEST = 3; // letters in a word that may have a typo
  static SHORTEST_FOR_TWO = 8;
  static LONGEST = 60;
  // The odds of one particular typo. A letter can be lost in one way only,
  // but replaced in some thirty.
  static ODDS = { lost: 1, swapped: 1, alike: 0.5, doubled: 0.5, other: 0.03 };

  /** `isWord` tells which words are right even if the book lacks them. */
  constructor(lexicon, isWord) {
    this.lexicon = lexicon;
    this.isWord = isWord;
  }

  /** The query as it was probably meant; itself, if nothing is wrong. */
  correct(query) {
    // Not cut into words yet: another layout has letters on the signs.
    const chunks = query.split(/\s+/);
    if (chunks.every((chunk) => this.isMeant(chunk))) return query;
    // As a whole first, for "d" alone may be right in either layout.
    const retyped = chunks.length > 1 && this.retype(query);
    if (retyped) return retyped;
    const mended = chunks.map((chunk) => this.correctChunk(chunk));
    return mended.some((chunk, at) => chunk !== chunks[at]) ? mended.join(" ") : query;
  }

  correctChunk(chunk) {
    if (this.isMeant(chunk)) return chunk;
    const retyped = this.retype(chunk);
    if (retyped) return retyped;
    // A word may have both a typo and the wrong layout.
    const others = Keyboard.retypings(chunk).filter((text) => this.isOneWord(text));
    for (const text of new Set([chunk, ...others])) {
      const mended = Words.replace(text, (word) => this.mend(word));
      if (this.isGuess(Words.split(mended))) return mended;
    }
    return chunk;
  }

  isOneWord(text) {
    return Words.split(text)[0] === text;
  }

  /** "d;t" is two right words, but likelier a longer one in another layout. */
  isMeant(chunk) {
    if (!Words.split(chunk).every((word) => this.isKnown(word))) return false;
    const isLongerWord = (text) =>
      text.length >= Spelling.SHORTEST &&
      this.isOneWord(text) &&
      this.lexicon.spellings.has(Words.fold(text));
    return this.isOneWord(chunk) || !Keyboard.retypings(chunk).some(isLongerWord);
  }

  /** A guess must lead into the book, and not just to some other word. */
  isGuess(words) {
    const isInBook = (word) => this.isKnown(word, Words.isFiller);
    return words.every((word) => this.isKnown(word)) && words.some(isInBook);
  }

  isKnown(word, isWord = this.isWord) {
    const has = (text) => isWord(text) || this.lexicon.has(Words.fold(text));
    return has(word) || Words.unhyphenate(word).every(has);
  }

  /** The text in the layout that makes known words of it, if one does. */
  retype(text) {
    const size = (words) => Words.fold(words.join("")).length;
    const typed = size(Words.split(text));
    return Keyboard.retypings(text).find((other) => {
      const words = Words.split(other);
      // Letters that turn into signs must not leave a known scrap behind.
      const isWhole = size(words) > Math.max(1, 0.7 * typed);
      return other !== text.toLowerCase() && isWhole && this.isGuess(words);
    });
  }

  mend(word) {
    if (this.isKnown(word)) return word;
    const nearest = this.nearest(Words.fold(word));
    if (nearest) return this.lexicon.written(nearest);
    const parts = Words.unhyphenate(word);
    return parts.length > 1 ? parts.map((part) => this.mend(part)).join("-") : word;
  }

  nearest(typed) {
    const letters = typed.replace(/\d/g, "").length; // a number has no spelling
    if (letters < Spelling.SHORTEST || typed.length > Spelling.LONGEST) return;
    const { lexicon } = this;
    const usesAsSpelled = (word) => lexicon.count(lexicon.spellings.get(word) ?? []);
    const usesInAnyForm = (word) => lexicon.count(lexicon.forms(word).keys());
    const near = this.oneTypoFrom(typed);
    return (
      this.likeliest(near, usesAsSpelled) ??
      this.likeliest(near, usesInAnyForm) ??
      this.likeliest(this.twoTyposFrom(typed), usesAsSpelled)
    );
  }

  /** Of `candidates`, word → odds. The root keeps the commonest words, which
   * few would search for, from always winning. */
  likeliest(candidates, uses) {
    let best = { chance: 0 };
    for (const [word, odds] of candidates) {
      const chance = odds * Math.cbrt(uses(word));
      if (chance > best.chance) best = { word, chance };
    }
    return best.word;
  }

  /** Every text that one typo turns into `typed`, with that typo's odds. */
  oneTypoFrom(typed) {
    const { lost, swapped, alike, doubled, other } = Spelling.ODDS;
    const near = new Map();
    const add = (word, odds) => near.set(word, (near.get(word) ?? 0) + odds);
    const alphabet = Keyboard.alphabet(typed);
    for (let at = 0; at <= typed.length; at++) {
      const [head, here, tail] = [typed.slice(0, at), typed.charAt(at), typed.slice(at + 1)];
      for (const letter of alphabet) {
        add(head + letter + here + tail, lost);
        if (here) add(head + letter + tail, Keyboard.soundAlike(here, letter) ? alike : other);
      }
      if (here) add(head + tail, here === tail[0] ? doubled : other);
      if (tail) add(head + tail[0] + here + tail.slice(1), swapped);
    }
    return near;
  }

  /** There are too many such texts to list, so the book's words are tried. */
  twoTyposFrom(typed) {
    if (typed.length < Spelling.SHORTEST_FOR_TWO) return [];
    const words = [...this.lexicon.spellings.keys()];
    return words.filter((word) => this.isWithin(2, typed, word)).map((word) => [word, 1]);
  }

  isWithin(typos, a, b) {
    if (a === b) return true;
    if (!typos || Math.abs(a.length - b.length) > typos) return false;
    let at = 0;
    while (a[at] === b[at]) at++;
    const skip = (inA, inB) => this.isWithin(typos - 1, a.slice(at + inA), b.slice(at + inB));
    const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
    return skip(1, 1) || skip(1, 0) || skip(0, 1) || (isSwap && skip(2, 2));
  }
}
