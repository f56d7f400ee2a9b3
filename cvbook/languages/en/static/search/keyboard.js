// What the readers of this edition type with, and which letters they mix up.
"use strict";

const Keyboard = (() => {
  // The same keys. Of all layouts, readers have most often left the original's on.
  const ENGLISH = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";
  const UKRAINIAN = "йцукенгшщзхїфівапролджєячсмитьбю";
  const SOUND_ALIKE = "ae ai ao ei iy ou ck cs sz".split(" ");

  return {
    /** What the same keys would have typed in each other layout. */
    retypings: (text) => [
      [...text.toLowerCase()].map((sign) => ENGLISH[UKRAINIAN.indexOf(sign)] ?? sign).join(""),
    ],
    alphabet: () => "abcdefghijklmnopqrstuvwxyz",
    soundAlike: (a, b) => SOUND_ALIKE.includes(a + b) || SOUND_ALIKE.includes(b + a),
  };
})();
