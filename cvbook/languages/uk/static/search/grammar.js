// When two Ukrainian words are forms of one, or akin, and which say nothing.
"use strict";

const Grammar = (() => {
  // Two words are forms of one if a single row gives both from one stem.
  // Cutting off the longest ending would not do: «схем» is not «сх-ем».
  // "-" is the bare stem.
  const HARD_PLURAL = "ам ами ах";
  const SOFT_PLURAL = "ям ями ях";
  const NOUNS = [
    `- а у ові ом і е и ів ${HARD_PLURAL}`, // фолд
    `- а и і у ою о ${HARD_PLURAL}`, // ознака
    `- о а у ові ом і ів ${HARD_PLURAL}`, // зерно
    `- е а у ю еві ею ем і ів ей ${HARD_PLURAL}`, // межа, ключ, явище
    `- ь я ю еві ем і е ів ей ${SOFT_PLURAL}`, // рівень, розбиття, місце
    `- ь я ю ею і и е ей ${SOFT_PLURAL}`, // таблиця, модель
    `й я ю єві єм єю ї є їв ${SOFT_PLURAL}`, // критерій, валідація
  ];
  const ADJECTIVES = [
    "ий ого ому им ім а ої ій у ою е і их ими о", // чесний, and чесно
    "ій ього ьому ім я ьої ю ьою є і іх іми ьо", // середній
  ];
  const VERBS = [
    "увати ую уєш ує уємо уєте ують ував увала увало ували уй уймо уйте",
    "ювати юю юєш ює юємо юєте юють ював ювала ювало ювали юй юймо юйте",
    "ати аю аєш ає аємо аєте ають ав ала ало али ай аймо айте",
    "яти яю яєш яє яємо яєте яють яв яла яло яли яй яймо яйте",
    "ити иш ить имо ите ять ать ив ила ило или імо іть",
  ];

  // [the ending, the end of the stem before it, that end in the other forms]
  const CONSONANT = "[бвгджзйклмнпрстфхцчшщ]";
  const ALTERNATIONS = [
    [/^[ью]?$/, `і(${CONSONANT}{1,2})$`, "о$1"], // витік, якість, якістю
    [/^й$/, "і$", "о"], // збій
    [/^[ью]?$/, `і(${CONSONANT})$`, "е$1"], // корінь
    [/^ь?$/, `(${CONSONANT})[ое](${CONSONANT})$`, "$1$2"], // оцінок, рівень
    [/^ь?$/, `ле([цн])$`, "ль$1"], // палець
    [/^(|ь|ю|ей|ів)$/, `(${CONSONANT})$`, "$1$1"], // розбиттів, значень
    [/^ю$/, `(${CONSONANT})\\1$`, "$1"], // моделлю
    [/^ю$/, `і(${CONSONANT})\\1$`, "е$1"], // річчю
    [/^і$/, "ц$", "к"], // оцінці
    [/^і$/, "з$", "г"], // вазі
    [/^і$/, "с$", "х"], // шляху, успісі
    [/^е$/, "ч$", "к"], // the vocative: новаче
    [/^е$/, "ж$", "г"],
  ].map(([ending, from, to]) => [ending, new RegExp(from), to]);

  // Stems that no rule relates: each row is one word.
  const IRREGULAR = [
    /^(людин(а|и|і|у|ою|о)|люд(и|ей|ям|ьми|ях))$/,
    /^(дитин(а|и|і|у|ою|о)|діт(и|ей|ям|ьми|ях))$/,
    /^(імя|імям|імю|імен(|і|ем|а|ам|ами|ах))$/,
    /^(ок(о|а|у|ом)|оці|оч(і|ей|ам|има|ах))$/,
    /^(тиждень|тижн(я|ю|еві|ем|і|е|ів|ям|ями|ях))$/,
  ];

  // Frequent words that only look like a form: «між» is not «меж».
  const UNINFLECTED = new Set("між ніж коли крім біля під від до".split(" "));

  // What a question is built of, whatever it asks.
  const FILLERS = `а аби або адже але б би бо був буде будь були було бути в вам варто вас ваш
    вже взагалі ви вийшло використати використовувати виходить від він вона вони воно всього де
    для до є ж же з за зі зовсім зробити і із її їх й його коли котрий ласка мав має маєш маю
    мають мене мені ми мій мого моє моєї моєму моєю можна можу мої моїй моїм моїх мою моя на
    навіщо нам нас наш ну нього обовязково ок от оце по потрібен потрібна потрібні потрібно
    поясніть правильно при про просто робити робиться саме свій свого своє своєї свої своїй
    своїх свою себе слід собі собою стало та так така таке такий такі такої там те теж ти ті то
    тобто того тоді той тому треба тут у уже хіба хоча хочу це цей цим цих ці цього цю ця чи чим
    чого чому ще що щоб щось я як яка яке який якийсь яким якими яких які якій якого якої якому
    якось якою яку якщо`;

  // What makes one word of another: порівняти, порівнювати, порівняння.
  const SUFFIX = new RegExp(
    "^(.{4,}?)(ов|ув|юв|ізу?в?|ічн)?" +
      "([аяеиі]нн|[аяе]н|[аяиі]т|[аяиі]л|[аяиі]в|аці|ір?ст|ост|[ая]льн|[уюая]ють|к|ц|ок)?" +
      "([аеєиіїоуюяьй]{0,3}|[аеиіоя][мхв]и?|ь?о(го|му)|[аяую]?[єиеі](ш|мо|те|ть)|[аяую]ть)(ся|сь)?$",
  );

  const ROWS_BY_ENDING = new Map();
  [...NOUNS, ...ADJECTIVES, ...VERBS].forEach((endings, row) => {
    for (const ending of endings.split(" ")) {
      const text = ending.replace("-", "");
      ROWS_BY_ENDING.set(text, [...(ROWS_BY_ENDING.get(text) ?? []), row]);
    }
  });
  const SHORTEST_STEM = 2;
  const REFLEXIVE = /(...(?:ти|ть|мо|те|[вш]|л[аои]))с[яь]$/;

  const isUkrainian = (word) => /[а-яіїєґ]/i.test(word);

  // A keyboard without «і» makes people type the Latin one.
  const respell = (word) => (isUkrainian(word) ? word.replaceAll("i", "і") : word);

  /** Every way to read a folded word as a stem in a row of endings. */
  function readings(word) {
    const found = new Set([word]);
    if (!isUkrainian(word) || UNINFLECTED.has(word)) return found;
    IRREGULAR.forEach((forms, row) => forms.test(word) && found.add(`!${row}`));
    const base = word.replace(REFLEXIVE, "$1");
    for (const text of new Set([word, base.replace(/єть$/, "є")])) {
      for (let cut = SHORTEST_STEM; cut <= text.length; cut++) {
        const [stem, ending] = [text.slice(0, cut), text.slice(cut)];
        if (!ROWS_BY_ENDING.has(ending)) continue;
        const nounStems = new Set(alternate(stem, ending));
        for (const row of ROWS_BY_ENDING.get(ending)) {
          const stems = row < NOUNS.length ? nounStems : [stem];
          for (const each of stems) found.add(`${row} ${each}`);
        }
      }
    }
    return found;
  }

  function alternate(stem, ending) {
    const others = ALTERNATIONS.filter(([when]) => when.test(ending));
    return [stem, ...others.map(([, from, to]) => stem.replace(from, to))];
  }

  return {
    readings,
    respell,
    isInflected: isUkrainian,
    fillers: new Set(FILLERS.split(/\s+/)),
    root: (word) => word.replace(SUFFIX, "$1"),
    /** What stands before the number of a chapter or a section. */
    place: /^((під)?розділ[іу]?|глав[аиі]|chapter|section)$/,
  };
})();
