"""Asks hunspell which words are not in a dictionary or among our terms."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.programs import lack


def misspelt(words, name, terms):
    dictionary = Path("/usr/share/hunspell", name)
    if not (
        shutil.which("hunspell") and dictionary.with_suffix(".dic").exists()
    ):
        lack(f"needs Debian's hunspell and its dictionary {name}")
    result = subprocess.run(
        ["hunspell", "-l", "-i", "utf-8", "-d", dictionary, "-p", terms],
        input="\n".join(words).replace("ʼ", "'").replace("’", "'"),
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return sorted(set(result.stdout.split()))
