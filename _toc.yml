format: jb-book
root: index
parts:
  - chapters:
      - file: chapters/preface
  - caption: Основи
    chapters:
      - file: chapters/00-data-and-model
      - file: chapters/01-kfold-by-hand
      - file: chapters/primer
      - file: chapters/02-noise
      - file: chapters/03-stratification
      - file: chapters/04-leakage
      - file: chapters/05-groups
      - file: chapters/06-grid-search
  - caption: Чесне оцінювання на власних даних
    chapters:
      - file: chapters/07-choosing-k
      - file: chapters/08-time-series
      - file: chapters/09-nested-cv
      - file: chapters/10-comparing-models
      - file: chapters/11-your-data
  - caption: Справжні дані й сучасні помилки
    chapters:
      - file: chapters/12-metrics
      - file: chapters/13-hidden-choices
      - file: chapters/14-uncertainty
      - file: chapters/15-space-and-shift
      - file: chapters/16-case-study
  - caption: Коли оцінка вже є
    chapters:
      - file: chapters/17-decisions
      - file: chapters/18-after-validation
      - file: chapters/19-language-models
      - file: chapters/closing
  - caption: Практика й довідка
    chapters:
      - file: chapters/tasks
      - file: chapters/evaluate
      - file: chapters/rules
      - file: chapters/glossary
      - file: chapters/reference
      - file: chapters/how-it-checks
      - file: chapters/teaching
      - file: chapters/bibliography
