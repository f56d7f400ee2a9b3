import pytest

from cvbook.source.lint import check_page
from tests.conftest import HEADER, UK


def problems(body, is_strict=False):
    text = f"{HEADER}# Назва\n\n{body}\n"
    return list(map(str, check_page("one.md", text, UK, is_strict)[1]))


@pytest.mark.parametrize(
    "text",
    [
        "Оцінка 0.83.",
        "Оцінка 0,83, отже добре.",
        "Оцінка .83",
        "Оцінки 0.83,0.84",
        "Це 83%.",
        "Це 83 %.",
        "Це 83\u00a0%.",
        "Це 83\u202f%.",
        "Це 83&nbsp;%.",
        "Це **83**%.",
        "Це 83 відсотки.",
        "Різниця −0.02 або ±0.01.",
        "Це `0.83`.",
        "Це `(0,83)`.",
        "Це `(-0,83)`.",
        "Це `[0,8, 0,9]`.",
        "Це `(200,6) 0.83`.",
        "Це $0.83$.",
        "Це $p=0{,}26$.",
        r"Це $83\,\%$.",
        "| модель | 0.83 |",
        "## Звідки 0.83",
        "[частка 0.83](https://example.org/)",
        "{ref}`частка 0.83 <ch-one>`",
        "{math}`x = 0.83`",
        "{given}`0.9` і 0.83",
        "У розділі 2 було 0.83.",
        "У цьому розділі 0.83 — найкраща оцінка.",
        "У цьому розділі 0.8 — найкраща оцінка.",
        "Python 3.11 і 0.83",
        "Вручну стільки ж, скільки в scikit-learn 0.83.",
        "Наївна версія 0.83, чесна менше.",
        "У таблиці 0.8 стоїть двічі.",
        "На рис. 1.2 і 0.8 видно.",
        "Це цілих 83\nвідсотки.",
        "Тут p дорівнює 3e-4.",
        "<!-- примітка --> 0.83 <!-- ще одна -->",
        ":::{note} Вийшло 0.83\nТекст.\n:::",
        "```{figure} a.svg\n:alt: 0.83\n```",
        "```{figure} a.svg\n:width: 80%\n\nПідпис 0.83\n```",
        "```{list-table}\n* - 0.83\n```",
        "```\nсереднє: 0.83\n```",
        "```text\nсереднє: 0.83\n```",
        "```python\nx = 1\n```\n0.83",
        "```{code-cell}\n---\nmystnb:\n  figure:\n    caption: 0.83\n---\n"
        "x = 1\n```",
        "```{code-cell}\nglue_text(mean='0.83')\n```",
        "```{code-cell}\nglue('mean', f'{0.83:.2f}')\n```",
    ],
)
def test_a_typed_result_is_refused(text):
    assert "typed" in problems(text)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Поріг {given}`0.5`, рівень {given}`95%`.",
        r"$\given{1.96}\,\sigma$",
        "{glue:text}`mean:.2f` і {glue:text}`02-noise.md::sd:s`",
        "{glue:text}`share`%",
        "Див. §7.10.2, § 7.10, розділ 3.2, рис. 1.2 і формулу (2.1).",
        "## 3.2. Назва",
        "Python 3.11, scikit-learn 1.9 або 1.10, версія 1.4, 1.0.4.",
        "doi:10.1111/j.2517-6161.1974.tb00994.x",
        "<https://scikit-learn.org/1.9/a%20b.html>",
        "[сторінка](notes-1.2.md)",
        "Беремо `C=0.1` і `train_test_split(X, test_size=0.2)`.",
        "Фолди 1, 2, 3 або 1,2,3; остача `n % k`.",
        "Форма `(200,6)`, `(-1,1)`, `[3,4]`, `(n,28,28)` або `X має (200,6)`.",
        "Дата 25.12.2026.",
        "Див. розділ\n3.2 і Python\n3.11.",
        "Беремо `SVC(C=1,\ngamma=0.1)`.",
        "Таблиця 2.1, лістинг 2.3, рис. 1.2 і 1.3, розділи 3.2–3.4.",
        "За формулою (2.1) або формулами (2.2) і (2.3).",
        "arXiv:2104.00673, ліцензія CC BY 4.0.",
        "% було 0.83",
        "<!-- було\n0.83 -->",
        "::::{question}\nЩо?\n:::{answer}\nТе.\n::::",
        "```python\nx = 0.83\n```",
        "```{code-cell}\nx = 0.83\nglue_text(x=f'{x:.2f}')\n```",
        "```{figure} a.svg\n:width: 80%\n\nПідпис\n```",
        "::::{question}\nЩо?\n```python\nx = 0.5\n```\n::::",
    ],
)
def test_what_is_not_a_result_passes(text):
    assert problems(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "$40 today, or $20",
        "Від $20-$30 до $5/$10.",
        "Це 40$ сьогодні або 20$.",
        "Це 20$-30$.",
        "Це 40 $ сьогодні або 20 $.",
        "US$ 40 or US$ 20",
        "Це $40 за запуск із $k$ фолдів.",
        "$HOME and $PATH",
        "$40, in US$",
        "$ 40–$ 50",
        "$5 + tax, in $",
    ],
)
def test_dollars_that_would_open_a_formula_are_refused(text):
    assert "would be set as a formula" in problems(f"Так.\n{text}")[0]
    assert problems(f"Так.\n{text}")[0].startswith("one.md:10: ")


@pytest.mark.parametrize(
    "text",
    [
        r"Це \$40 today, or \$20.",
        "Тут `$5 or $6` є кодом, а все коштує лише $40.",
        r"$ x + y $, $2x $, $ \log n $, $ max(a, b) $ і $2 n - 1$.",
        "$ TP / N $, $ np $ і $ AUC $.",
        r"Сітка 5$\times$2, 10$^3$, 5$\times 2$ і 3 $k=5$.",
    ],
)
def test_formulas_and_lone_dollars_pass(text):
    assert problems(text) == []


def test_the_message_has_the_file_the_line_and_the_number():
    (problem,) = problems("Це Python\n3.11.\nОцінка 0,83 тут.")
    assert problem.startswith('one.md:11: "0,83" is a typed result')


@pytest.mark.parametrize("text", ["3E-4", r"$3\cdot10^{-4}$", "3·10⁻⁴"])
def test_a_power_of_ten_is_a_typed_result(text):
    [problem] = problems(f"Похибка {text}.")
    assert "one.md:9" in problem


@pytest.mark.parametrize(
    "text", [r"$x\in[0,1]$", r"$\mathcal{N}(0,1)$", "`x < 0.5`"]
)
def test_a_pair_or_a_condition_is_none(text):
    assert problems(text) == []


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Порожніх фолдів 119 із 300.", ["119", "300"]),
        ("Їх 1 000.", ["1 000"]),
        ("Візьмемо {given}`200` рядків, $K = 5$ і `cv=5`.", []),
        ("Клас 1 описано в розділі 3, а {ref}`розділ 2 <a>` про інше.", []),
    ],
)
def test_a_strict_book_types_no_whole_number(text, typed):
    assert problems(text) == []
    assert [each.split('"')[1] for each in problems(text, True)] == typed
