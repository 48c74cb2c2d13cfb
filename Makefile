PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: demo test check

demo: .venv/plain
	$(BIN)/hornbill download
	$(BIN)/hornbill explain "supermarket chain" chainsaw hornbill "olive oil"

test: .venv/dev
	$(BIN)/hornbill download
	$(BIN)/pytest -q

check: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/plain: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e ".[dev]"
	touch $@ .venv/plain
