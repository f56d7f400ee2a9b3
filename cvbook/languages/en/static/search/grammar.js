// When two English words are forms of one, or akin, and which say nothing.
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

  // What a question is built of, whatever it asks.
  const FILLERS = `a about actually am an and any anyone anything are arent as at be because
    been being but by can cant correctly could did didnt do does doesnt doing dont explain
    explained for from get gets getting got had has have having he her here his how i if im in
    into is isnt it its ive just me might must my myself need of ok okay on or our please
    properly really shall she should shouldnt simply so some someone something such tell than
    that the their them then there these they thing this those to us use used using very want
    was way we were what when where whether which while who why will with wont would you your`;

  // What makes one word of another: compare, comparison, comparable.
  const SUFFIX = new RegExp(
    "^(.{4,}?)(iz|at|izat|ic|icat)?" +
      "(e|y|ed|ied|ing|ion|ison|ment|er|or|al|ally|ly|ive|ity|ness|[ai]ble|ability|[ae]n(t|ce|cy))?" +
      "(s|ies)?$",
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
    fillers: new Set(FILLERS.split(/\s+/)),
    root: (word) => word.replace(SUFFIX, "$1").replace(/(.)\1$/, "$1"),
    /** What stands before the number of a chapter or a section. */
    place: /^(chapter|chap|ch|section|sec)$/,
    respell: (word) => word.replace(/[’'ʼ]s$/, ""),
    /** A name from the code has inner capitals, digits or underscores. */
    isInflected: (word) => /^\p{L}\p{Ll}*([-‐‑’']\p{L}\p{Ll}*)*$/u.test(word),
  };
})();
