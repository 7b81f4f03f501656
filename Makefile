PYTHON ?= python3
BIN := .venv/bin
# An install compiles these, so a change to one calls for another.
BUILT_FROM := setup.cfg setup.py $(wildcard kakuro_sat/kernel/*.py kakuro_sat/kernel/*.pxd)

.PHONY: run test lint samples mutants compatibility windows

run: .venv/core
	$(BIN)/kakuro-sat solve examples/easy.txt

test: .venv/dev
	$(BIN)/pytest -n auto
	KAKURO_SAT_KERNEL=python KAKURO_CORPUS=absent $(BIN)/pytest -n auto \
		tests/kernel tests/solving tests/diagnosis tests/making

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

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/core: $(BUILT_FROM) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/dev: $(BUILT_FROM) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dask,pdf,scan,sheets,web,test,lint]'
	touch .venv/core $@
