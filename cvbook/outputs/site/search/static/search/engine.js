// Finds the sections that answer a query, best first.
"use strict";

class Search {
  // A section that lacks some of the words is listed only if it comes near the best.
  static PARTIAL = { share: 0.2, most: 20 };

  /** `synonyms` are the lines of `search.yml`; the glossary adds its own. */
  constructor(sections, synonyms) {
    this.sections = Chapters.withNames(sections);
    const book = new Concordance(this.sections);
    const uses = new Map(Words.split(synonyms.join("\n")).map((word) => [word, 1]));
    for (const [word, places] of book.places) uses.set(word, places.length);
    this.lexicon = new Lexicon(uses);
    this.reader = new QueryReader(this.lexicon, [
      ...sections.filter(({ kind }) => kind === "term").flatMap(({ names }) => names),
      ...synonyms.map((line) => line.split(",")),
    ]);
    this.ranking = new Ranking(this.sections, book);
    this.spelling = new Spelling(this.lexicon, Dictionary.has);
    this.guessing = new Spelling(this.lexicon, Words.isFiller);
  }

  /** `corrected` is what was searched for, if not the query. A right word is
   * not corrected, but if it finds nothing there may be a `suggestion`. */
  find(query, isLiteral = false) {
    const typed = query.trim().split(/\s+/, QueryReader.LONGEST).join(" ");
    const meant = isLiteral ? typed : this.spelling.correct(typed);
    const results = this.withNumbered(meant, this.matching(meant));
    const guess = results.length ? meant : this.guessing.correct(meant);
    return {
      results,
      isExact: results.some(({ isComplete }) => isComplete),
      corrected: meant === typed ? null : meant,
      suggestion: guess === meant ? null : guess,
    };
  }

  matching(query) {
    const ranked = this.ranking.rank(this.reader.terms(query));
    const { share, most } = Search.PARTIAL;
    return ranked
      .filter(({ hasAll, score }, at) => hasAll || (at < most && score >= share * ranked[0].score))
      .map((result) => (result.name ? this.withOwnName(result) : result));
  }

  /** A section found by a part of a term's other name marks the book's own. */
  withOwnName(result) {
    const own = result.section.names.find((names) => names.includes(result.name))[0];
    const terms = this.reader.read(own).map(({ forms }) => ({ words: forms, rarity: 1 }));
    return { ...result, terms: [...result.terms, ...terms] };
  }

  /** "Chapter 4", "4.2" and "task 6" lead to the place that has that number. */
  withNumbered(query, results) {
    const [, word, number] = query.toLowerCase().match(/(\p{L}*)[.\s]*(\d+(?:\.\d+)*)/u) ?? [];
    const isPlace = word ? Grammar.place.test(word) : number === query;
    const start = isPlace ? `${number}. ` : `${word} ${number}. `;
    const id = this.sections.findIndex(({ title }) => title.toLowerCase().startsWith(start));
    if (id < 0) return results;
    const named = { ...this.ranking.describe(id, []), isComplete: true };
    return [named, ...results.filter((result) => result.id !== id)];
  }
}
