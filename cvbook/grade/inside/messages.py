"""What a runner tells its watcher: a line of JSON as a step begins or ends.

The submission's code can write anything here, so the reader checks it all.
"""

import json
import os
import select
from contextlib import suppress

from cvbook.grade.records import LONGEST_TEXT, Kind, Outcome

LONGEST_LINE = 16 * LONGEST_TEXT  # JSON may spend 12 bytes on a character
# A step, and its outcome if it has ended. The step after the last is the end.
Message = tuple[int, Outcome | None]


def send(pipe: int, step: int, outcome: Outcome | None = None) -> None:
    ending = [outcome.kind, outcome.text[:LONGEST_TEXT]] if outcome else []
    with open(pipe, "w", encoding="ascii", closefd=False) as file:
        file.write(f"\n{json.dumps([step, *ending])}\n")


class Inbox:
    def __init__(self, pipe: int, steps: int) -> None:
        self.pipe, self.steps, self.rest = pipe, steps, b""

    def receive(self, timeout: float) -> list[Message]:
        """It never waits for the rest of a line, and passes over nonsense."""
        if not select.select([self.pipe], [], [], timeout)[0]:
            return []
        read = self.rest[:LONGEST_LINE] + os.read(self.pipe, LONGEST_LINE)
        *lines, self.rest = read.split(b"\n")
        return list(filter(None, map(self._decode, lines)))

    def _decode(self, line: bytes) -> Message | None:
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case [int(step)] if 0 <= step <= self.steps:
                    return step, None
                case [int(step), str(kind), str(text)]:
                    return step, Outcome(Kind(kind), text[:LONGEST_TEXT])
        return None
