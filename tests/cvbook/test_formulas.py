import pytest

from cvbook.sphinxext.formulas import convert
from cvbook.sphinxext.formulas.mathml import FormulaError, Source
from cvbook.sphinxext.formulas.svg import draw

ORDINARY = [
    r"A \cap B \setminus C \ne \varnothing",
    r"\bigl(x\bigr) + |V| + \left\|w\right\| + \lfloor n/K \rfloor",
    r"\hat{f}_{-k}(x) + \bar s + \overline{d} + \tilde y + \vec v",
    r"\operatorname{Var}(x) + \mathrm{SE} + n_{\text{навч}}",
    r"\mathbb{E}[x] + \mathbf{1}[y_i = a] + \mathcal{D} + \boldsymbol\mu",
    r"\tfrac12 + \binom{n}{k} + \sqrt[3]{x} + \underbrace{a+b}_{c}",
    r"\operatorname*{arg\,max}_x \left\{x \middle| y\right\}",
    r"\begin{cases} 1, & a \\ 0, & b \end{cases}",
    r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}",
    r"\begin{aligned} a &= 1 \\ &= 2 \end{aligned}",
    r'\text{"лапки", \$ і \#} \boxed{a} \phantom{b} 50\%',
]


def inline(*formulas):
    return list(draw([Source(tex, False) for tex in formulas]).values())


def test_ordinary_tex_is_drawn():
    sources = [Source(t, mode) for t in ORDINARY for mode in (False, True)]
    drawings = draw(sources).values()
    assert [d for d in drawings if isinstance(d, FormulaError)] == []
    assert all(drawing.glyphs for drawing in drawings)


def test_a_power_belongs_to_the_whole_fraction():
    [formula] = convert([Source(r"\frac{a}{b}^2", False)]).values()
    assert formula.typst == "attach(frac(a, b), tr: 2)"


def test_a_binomial_is_one_only_without_a_bar():
    sources = [r"\binom{n}{k}", r"\left(\frac{n}{k}\right)", r"\left(0\right)"]
    formulas = convert(Source(tex, False) for tex in sources).values()
    assert ["binom" in f.typst for f in formulas] == [True, False, False]


def test_spaces_have_their_tex_widths():
    plain, *spaced = inline("ab", r"a\!b", r"a\,b", r"a\;b", r"a\quad b")
    added = [drawing.width - plain.width for drawing in spaced]
    assert added == pytest.approx([-3 / 18, 3 / 18, 5 / 18, 1], abs=0.01)


def test_depth_is_measured_from_the_baseline():
    depths = [drawing.depth for drawing in inline("K", "y", r"\frac{a}{b}")]
    assert depths == pytest.approx([0, 0.2, 0.35], abs=0.02)


@pytest.mark.parametrize("row_break", [r"\\", "\n\n", "\\\\\n\n"])
def test_rows_need_no_environment(row_break):
    bare = Source(f"a &= 1 {row_break} b &= 2", True)
    named = Source(r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}", True)
    formulas = convert([bare, named])
    assert formulas[bare] == formulas[named]


def test_each_bad_formula_gets_its_own_reason_and_spares_the_rest():
    results = convert(
        Source(tex, False) for tex in [r"\foo", "x", r"\cancel{x}", r"\baz"]
    )
    foo, x, cancel, baz = results.values()
    assert str(foo).endswith(r"unexpected control sequence \foo")
    assert str(baz).endswith(r"unexpected control sequence \baz")
    assert "is not supported" in str(cancel)
    assert x.mathml == '<math display="inline"><mi>x</mi></math>'
