// What the readers of this edition type with, and which letters they mix up.
"use strict";

const Keyboard = (() => {
  const SOUND_ALIKE = "ae ai ao ei iy ou ck cs sz".split(" ");

  return {
    /** Its readers have every layout there is, so none is guessed at. */
    retypings: () => [],
    alphabet: () => "abcdefghijklmnopqrstuvwxyz",
    soundAlike: (a, b) => SOUND_ALIKE.includes(a + b) || SOUND_ALIKE.includes(b + a),
  };
})();
