// When two English words are forms of one.
"use strict";

const Grammar = (() => {
  // [an ending, what the bare word has in its place]. A stemmer would not do:
  // it makes one word of "general" and "generate". Nor is a checker a check.
  const ENDINGS = [
    [/(\w\w[^s])s$/, "$1"], // folds
    [/(s|x|z|ch|sh|o)es$/, "$1"], // classes, zeroes
    [/(\w[^aeiou])i(es|ed|est)$/, "$1y"], // copies, noisiest
    [/([aeiouy]\w*\w)(ed|ing|est)$/, "$1"], // trained
    [/([aeiouy]\w*[^e])(ed|ing|est)$/, "$1e"], // tuning
    [/([aeiou]([^aeiou]))\2(ed|ing|est)$/, "$1"], // splitting
    [/(\w{3})[ae]?ses$/, "$1sis"], // analyses
  ];

  // The book's spelling is American.
  const BRITISH = [
    [/(\w{3})our(?=$|s$|ed$|ing$|hood)/, "$1or"],
    [/(\w{3}[iy])s(?=(e|es|ed|er|ers|ing|ation|ations)$)/, "$1z"],
    [/(cent|met)re(?=s?$)/, "$1er"],
  ];

  // Each row is one word.
  const IRREGULAR = [
    "index indices",
    "matrix matrices",
    "hypothesis hypotheses",
    "criterion criteria",
    "maximum maxima",
    "minimum minima",
    "half halves",
    "leaf leaves",
    "person people",
    "child children",
    "choose chose chosen",
    "draw drew drawn",
    "hide hid hidden",
    "hold held",
    "build built",
    "learn learnt",
    "tie tied tying",
  ].map((row) => row.split(" "));

  // Frequent words that only look like a form: "news" is not "new".
  const UNINFLECTED = new Set(
    `news series bias this thing nothing during seed need speed forest interest
    honest`.split(/\s+/),
  );

  const variants = (word, rules) =>
    rules.filter(([from]) => from.test(word)).map(([from, to]) => word.replace(from, to));

  /** Every bare word that a folded one may be a form of. */
  function readings(word) {
    if (UNINFLECTED.has(word)) return new Set([word]);
    const spellings = [word, ...variants(word, BRITISH)];
    const bare = [...spellings, ...spellings.flatMap((each) => variants(each, ENDINGS))];
    const rows = IRREGULAR.filter((row) => row.includes(word));
    return new Set([...bare, ...rows.map((row) => row[0])]);
  }

  return {
    readings,
    respell: (word) => word.replace(/[’'ʼ]s$/, ""),
    /** A name from the code has inner capitals, digits or underscores. */
    isInflected: (word) => /^\p{L}\p{Ll}*([-‐‑’']\p{L}\p{Ll}*)*$/u.test(word),
  };
})();
