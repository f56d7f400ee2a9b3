"""Writes each language's `common.js`: the words that search never corrects.

Run it from the root: `python -m benchmarks.search_words FOLDER`. It needs
`hunspell` with its dictionaries. The folder has `en.txt` and `uk.txt`, with a
word on each line, commonest first: `top_n_list(code, 200_000)` in wordfreq.
"""

import argparse
import base64
import re
import subprocess
from pathlib import Path

LANGUAGES = Path(__file__).parents[1] / "cvbook" / "languages"
DICTIONARIES = {"en": "en_US", "uk": "uk_UA"}
ALPHABETS = {"en": "a-z", "uk": "а-яіїєґ"}
# How many words of each language an edition gets. Ukrainians type English too.
SIZES = {"en": {"en": 45_000}, "uk": {"uk": 42_000, "en": 6_000}}
# With these, one typo in about 300 passes for a word.
BITS_PER_WORD, HASHES = 12, 8
SCRIPT = """\
// The commonest words, for `dictionary.js`. `benchmarks/search_words.py`
// writes this file. It chooses them by the frequencies of Robyn Speer's
// wordfreq, whose data is under CC BY-SA 4.0.
const COMMON = {{ hashes: {}, bits: "{}" }};
"""


def common_words(folder: Path, code: str, size: int) -> list[str]:
    """The frequencies come from the web, so they have typos and names too."""
    shape = re.compile(f"[{ALPHABETS[code]}']{{3,}}")
    listed = (folder / f"{code}.txt").read_text(encoding="utf-8").split()
    words = list(filter(shape.fullmatch, listed))
    checked = subprocess.run(
        ["hunspell", "-i", "utf-8", "-d", DICTIONARIES[code], "-G"],
        input="\n".join(word for word in words if not word.endswith("'s")),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    right = set(checked.stdout.split())
    return [word.replace("'", "") for word in words if word in right][:size]


def hash_of(word: str, seed: int) -> int:
    value = seed
    for letter in word:
        value = (value ^ ord(letter)) * 0x9E3779B1 % 2**32
        value ^= value >> 15
    return value


def bloom_filter(words: list[str]) -> bytearray:
    bits = bytearray(len(words) * BITS_PER_WORD // 8)
    for word in words:
        for seed in range(HASHES):
            bit = hash_of(word, seed << 16) % (8 * len(bits))
            bits[bit // 8] |= 1 << bit % 8
    return bits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for edition, sizes in SIZES.items():
        words = [
            w for pair in sizes.items() for w in common_words(folder, *pair)
        ]
        bits = base64.b64encode(bloom_filter(words)).decode()
        path = LANGUAGES / edition / "static/search/common.js"
        path.write_text(SCRIPT.format(HASHES, bits), encoding="utf-8")
        print(f"{edition}: {len(words)} words, {len(bits)} bytes")


if __name__ == "__main__":
    main()
