# Without PYTHON=..., uv keeps the environment's Python or finds one.
ifdef PYTHON
CHOSEN := --python "$(PYTHON)"
endif
PYTHON ?= $(shell command -v python3 || command -v python3.11)
BIN := .venv/bin
UV := $(shell command -v uv 2>/dev/null || echo .uv/bin/uv)
SYNC := $(UV) sync --locked --quiet --no-python-downloads $(CHOSEN)
# A file's tests stay in one process, because they share their builds.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: book test test-all quick lint messages setup clean

# No development tools are installed, and none that are there are removed.
book: $(UV)
	$(SYNC) --no-dev --inexact
	$(BIN)/cvbook build

test: lint
	$(PYTEST) -m 'not slow' $(PYTEST_ARGS)

test-all: lint
	$(PYTEST) $(PYTEST_ARGS)

quick: lint
	$(PYTEST) -q -m quick $(PYTEST_ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# NEW=pl also starts the catalogues of a new language.
messages: setup
	$(BIN)/python -m scripts.messages $(NEW)

# The tests start hundreds of processes, and Python may be told to write no
# bytecode by itself.
setup: $(UV)
	$(SYNC)
	$(BIN)/python -m compileall -q cvbook cvutils

# Debian's Python may come without venv, or else without pip.
.uv/bin/uv:
	($(PYTHON) -m venv .uv && .uv/bin/pip install --quiet uv) || \
	(rm -rf .uv && $(PYTHON) -m pip install --quiet --target .uv uv)

clean:
	rm -rf _build
