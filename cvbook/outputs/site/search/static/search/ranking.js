// Scores the sections that have any of a query's terms. Each term counts by its
// rarity, so a question's common words cannot outvote its rare one.
"use strict";

class Ranking {
  // The bonus for a label: a title, by its section's kind; a term taught there; a worry.
  static LABELS = { term: 8, api: 8, page: 7, names: 6, worries: 5, section: 4 };
  static SECOND = 0.6; // of the bonus, for one more worry that fits
  static SYNONYM = 0.8; // of a typed word's weight
  // For a word of a question that no label has: the text may have it by chance.
  static INCIDENTAL = 0.5;
  // For a section that lists no worries, as a task or a summary does not.
  static ASIDE = 0.55;
  static IN_CHAPTER = 1.3; // for a word that the chapter's title has too
  static NEAR = { words: 3, bonus: 0.2 };
  static MARKED = 0.3; // of the rarest word's rarity
  static BM25 = { k: 2, b: 0.35 };

  constructor(sections, book) {
    this.sections = sections;
    this.book = book;
  }

  /** Best first, and last of all those that match only in a closed fold. */
  rank(terms) {
    const looked = terms.map((term) => this.lookUp(term, terms.length > 1));
    const ids = new Set(looked.flatMap(({ found }) => [...found.keys()]));
    const results = [...ids].map((id) => this.judge(id, this.matchesIn(id, looked)));
    return results.sort((a, b) => a.isHidden - b.isHidden || b.score - a.score || a.id - b.id);
  }

  /** A term's rarity, and its hits and score in each section that has it. */
  lookUp(term, isAmongOthers) {
    const find = (way, share = 1) =>
      term[way]
        .flatMap((phrase) => this.book.find(phrase))
        .map((hit) => Object.assign(hit, { way, weight: share * hit.weight }));
    const own = find("own");
    // A lone word is meant as it is; in a question it is one wording of many.
    const kin = isAmongOthers || !own.length ? find("kin") : [];
    const all = [...own, ...find("synonyms", Ranking.SYNONYM), ...kin];
    const worth = isAmongOthers && !all.some(({ line }) => line.size) ? Ranking.INCIDENTAL : 1;
    // A rare word stays rare, however common its synonyms are.
    const [narrow, wide] = [own, all].map((hits) => this.scored(hits, worth));
    for (const [id, { score }] of narrow.found) {
      wide.found.get(id).score = Math.max(score, wide.found.get(id).score);
    }
    return wide;
  }

  /** BM25. Of several hits at one place, the best counts. */
  scored(hits, worth) {
    const [best, bySection, found] = [new Map(), new Map(), new Map()];
    for (const hit of hits) if (hit.weight > (best.get(hit.at)?.weight ?? 0)) best.set(hit.at, hit);
    for (const hit of best.values()) addTo(bySection, hit.line.id, hit);
    const rarity = hits.length && worth * Math.log(1 + this.sections.length / bySection.size);
    const { k, b } = Ranking.BM25;
    for (const [id, own] of bySection) {
      const count = sum(own.map(({ weight, line }) => weight * line.weight));
      const size = 1 - b + (b * this.book.lengths[id]) / this.book.meanLength;
      found.set(id, { hits: own, score: (rarity * (k + 1) * count) / (count + k * size) });
    }
    return { found, rarity };
  }

  /** One for each term. A section is also about what its chapter's title says. */
  matchesIn(id, terms) {
    const isTitle = ({ line, way }) => line.field === "title" && way === "own";
    return terms.map(({ found, rarity }) => {
      const isInChapter = found.get(this.book.pageIds[id])?.hits.some(isTitle);
      const { hits = [], score = 0 } = found.get(id) ?? {};
      return { rarity, hits, score, isInChapter, boost: isInChapter ? Ranking.IN_CHAPTER : 1 };
    });
  }

  judge(id, matches) {
    const inText = matches.map(({ score, boost }) => score * boost);
    const [label = { score: 0 }, ...others] = this.labels(matches);
    // A lone word stands in many worries, and most are about something else.
    const isSupport = ({ line, isQuery }) =>
      line.field === "worries" && (isQuery || matches.length > 1);
    const second = others.find(isSupport)?.score ?? 0;
    const score = sum(inText) + this.nearness(matches) + label.score + Ranking.SECOND * second;
    const isAside = !this.sections[id].worries.length && !label.isQuery;
    return {
      ...this.describe(id, matches),
      score: score * this.openness(id) * (isAside ? Ranking.ASIDE : 1),
      worry: label.line?.field === "worries" && label.share > 0.5 ? label.line.text : null,
      name: label.line?.field === "names" && label.share > 0.5 ? label.line.text : null,
      // All that the book has of the query; and all of it, in no looser sense.
      hasAll: matches.every((m) => m.isInChapter || m.hits.length || !m.rarity),
      isComplete: matches.every((m) => m.isInChapter || m.hits.some(({ way }) => way !== "kin")),
      isHidden: matches.every(({ hits }) => hits.every(({ line }) => line.field === "hidden")),
    };
  }

  /** `terms` has the section's words for each of the query's that is worth a mark. */
  describe(id, matches) {
    const least = Ranking.MARKED * Math.max(...matches.map(({ rarity }) => rarity));
    const marked = matches.filter(({ rarity }) => rarity >= least);
    const terms = marked.map(({ hits, rarity }) => {
      const words = hits.flatMap((hit) => this.book.wordsOf(hit));
      return { words: new Set(words), rarity };
    });
    return { id, section: this.sections[id], page: this.sections[this.book.pageIds[id]], terms };
  }

  /** The best is the one that says the most of the query, and the least else. */
  labels(matches) {
    const byLine = new Map(); // label → for each term that it has, the best hit
    for (const { hits, rarity, boost } of matches) {
      const labelled = hits.filter(({ line }) => line.size).sort((a, b) => a.weight - b.weight);
      const best = new Map(labelled.map((hit) => [hit.line, { ...hit, rarity, boost }]));
      for (const [line, hit] of best) addTo(byLine, line, hit);
    }
    const labels = [...byLine].map(([line, hits]) => this.label(line, hits, matches));
    return labels.sort((a, b) => b.score - a.score);
  }

  label(line, hits, matches) {
    const { kind } = this.sections[line.id];
    const bonus = Ranking.LABELS[line.field === "title" || kind === "term" ? kind : line.field];
    const said = sum(hits.map(({ weight, rarity }) => weight * rarity));
    const share = said / sum(matches.map(({ rarity }) => rarity));
    const words = sum([...new Map(hits.map(({ at, size }) => [at, size])).values()]);
    const used = Math.min(1, words / line.size);
    // A worry helps even if worded otherwise. A title has to be the very thing asked.
    const fit = share ** (line.field === "worries" ? 0.7 : 2.7) * used ** 0.8;
    const isQuery = hits.length === matches.length && used === 1;
    const boost = Math.min(...hits.map((hit) => hit.boost));
    return { line, share, isQuery, score: bonus * said * fit * boost };
  }

  /** A bonus for each two neighbours in the query that are neighbours here too. */
  nearness(matches) {
    const { words, bonus } = Ranking.NEAR;
    const pairs = matches.slice(1).map((second, at) => {
      const first = matches[at];
      const near = first.hits.flatMap((a) =>
        second.hits
          .filter((b) => a.line === b.line && a.at !== b.at && Math.abs(a.at - b.at) <= words)
          .map((b) => Math.min(1, a.line.weight) / Math.sqrt(Math.abs(a.at - b.at))),
      );
      return Math.max(0, ...near) * (first.rarity + second.rarity);
    });
    return bonus * sum(pairs);
  }

  /** From 1 down to 1/2 for a section of hints or answers. What little it
   * shows is short, which BM25 would reward. */
  openness(id) {
    const { text, hidden } = this.sections[id];
    const size = (texts) => sum(texts.map(({ length }) => length));
    return 1 - size(hidden) / (2 * (size(text) + size(hidden)) || 1);
  }
}
