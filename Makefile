PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint samples mutants compatibility windows

run: .venv/core
	$(BIN)/kakuro-sat solve examples/easy.txt

test: .venv/dev
	$(BIN)/pytest -n auto

lint: .venv/dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

mutants: .venv/dev
	$(BIN)/python tests/mutants.py

compatibility:
	tests/compatibility.sh

windows:
	tests/windows.sh

samples: .venv/core
	$(BIN)/python cnf_samples/regenerate.py

node_modules: package-lock.json
	npm ci --silent --no-audit --no-fund
	touch $@

.venv/core: setup.cfg
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/dev: .venv/core
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dask,pdf,sheets,web,test,lint]'
	touch $@
