"""`{guess}`: a question, its options, and the one that the run bears out."""

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from cvbook.kernel.formats import GUESS_PREFIX
from cvbook.sphinxext.internals import page_of, words_of
from cvbook.sphinxext.markup.blocks import Box, folded

FEWEST, MOST = 2, 4


class Guess(Box):
    """With a `:key:`, its list is the options and the rest is the answer."""

    option_spec = {"key": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        [box] = super().run()
        assert isinstance(box, nodes.admonition)
        if "key" not in self.options:
            return [box]
        options = box.next_node(nodes.bullet_list)
        if options is None or not FEWEST <= len(options) <= MOST:
            raise self.error(
                f"give the guess a list of {FEWEST} to {MOST} options."
            )
        right = self._right_option(len(options))
        at = box.index(options)
        numbered = nodes.enumerated_list(
            "", *options.children, enumtype="arabic", prefix="", suffix="."
        )
        numbered["classes"].append("options")
        numbered["data"] = {"key": self.options["key"]}
        numbered.children[right - 1]["classes"].append("came-true")  # type: ignore[index]
        box[at:] = [numbered, self._answer(right, box.children[at + 1 :])]
        return [box]

    def _right_option(self, count: int) -> int:
        key = self.options["key"]
        page = page_of(self.env)
        if page.has_failed:
            return 1  # nothing is published, and the failure is reported
        decision = page.glued.get(GUESS_PREFIX + key, "")
        right, _, total = decision.partition(" of ")
        if total != str(count):
            raise self.error(
                f"no cell decides this guess. Call glue_guess({key}=[...]) "
                f"with a condition for each of its {count} options."
            )
        return int(right)

    def _answer(self, right: int, reasons: list[nodes.Node]) -> folded:
        words = words_of(self.env)
        verdict = nodes.paragraph(text=words.came_true.format(right))
        if reasons and isinstance(reasons[0], nodes.paragraph):
            verdict += [nodes.Text(" "), *reasons.pop(0).children]
        title = nodes.rubric(text=words.answer)
        answer = folded("", title, verdict, *reasons, kind="answer")
        self.set_source_info(answer)
        return answer


def setup(app: Sphinx) -> None:
    app.add_directive("guess", Guess)
