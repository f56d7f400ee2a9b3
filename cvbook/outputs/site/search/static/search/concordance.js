// Where each word of the book stands. The whole book is one row of words, cut
// into lines: a title, a term's name, a worry, a paragraph or a listing.
"use strict";

class Concordance {
  // How much a word counts, by its field.
  static FIELDS = {
    title: 1,
    names: 1,
    worries: 3,
    text: 1,
    code: 0.4,
    folded_code: 0.4,
    hidden: 0.2,
  };
  static LABELS = ["title", "names", "worries"];
  static NUMBER = /^(\d+(?:\.\d+)*)\.? /;

  constructor(sections) {
    this.words = []; // as written
    this.lines = []; // for each of them
    this.places = new Map(); // word → its places in `words`
    this.lengths = sections.map(() => 0);
    let page;
    this.pageIds = sections.map(({ kind }, id) => (page = kind === "page" ? id : page));
    sections.flatMap((section, id) => this.linesOf(section, id)).forEach((line) => this.add(line));
    this.meanLength = sum(this.lengths) / sections.length;
  }

  linesOf(section, id) {
    // A section's number must not dilute its title.
    const title = section.title.replace(Concordance.NUMBER, "");
    const fields = { ...section, title: [title], names: section.names.flat() };
    return Object.keys(Concordance.FIELDS).flatMap((field) =>
      fields[field].map((text) => ({ id, field, text })),
    );
  }

  add(line) {
    line.weight = Concordance.FIELDS[line.field];
    const words = Words.split(line.text);
    if (Concordance.LABELS.includes(line.field)) {
      // Only a label has a `size`: how many telling words it has.
      line.size = words.filter((word) => !Words.isFiller(word)).length || 1;
    }
    for (const word of words) {
      addTo(this.places, word, this.words.length);
      this.words.push(word);
      this.lines.push(line);
      // Worries would make a section look long for being well described.
      if (line.field !== "worries") this.lengths[line.id] += Concordance.FIELDS[line.field];
    }
  }

  /** Where these words stand in a row. Each is a map: word as written → weight. */
  find(phrase) {
    const hits = [];
    for (const first of phrase[0].keys()) {
      for (const at of this.places.get(first) ?? []) {
        const line = this.lines[at];
        if (this.lines[at + phrase.length - 1] !== line) continue;
        const weight = Math.min(...phrase.map((words, n) => words.get(this.words[at + n]) ?? 0));
        if (weight) hits.push({ at, line, weight, size: phrase.length });
      }
    }
    return hits;
  }

  wordsOf({ at, size }) {
    return this.words.slice(at, at + size);
  }
}
