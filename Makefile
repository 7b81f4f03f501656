PYTHON ?= python3
BIN := .venv/bin
# pip, or uv, which is quicker but does not read pip's settings.
INSTALLER ?= pip
INSTALL_WITH_pip := $(BIN)/pip install --quiet --disable-pip-version-check
INSTALL_WITH_uv := $(BIN)/uv pip install --quiet --python $(BIN)/python --reinstall-package kakuro-sat
INSTALL := $(INSTALL_WITH_$(INSTALLER))
# This file notes how the kernel was compiled, so that one with bounds checks is not kept unasked.
KERNEL_KIND := .venv/kernel-$(if $(KAKURO_SAT_BOUNDS_CHECKS),checked,fast)
TYPES := $(wildcard kakuro_sat/*/*.pxd)
# An install compiles these, so a change to one calls for another.
BUILT_FROM := $(KERNEL_KIND) setup.cfg setup.py $(TYPES) $(wildcard $(TYPES:.pxd=.py))
INSTALLING := Installing kakuro-sat into .venv, and compiling its kernel. This happens once, and takes about half a minute.

INTERPRETED := KAKURO_SAT_KERNEL=python KAKURO_CORPUS=absent

.PHONY: run test test-rest thorough lint lint-python lint-javascript site browsers samples mutants compatibility windows

run: .venv/core
	$(BIN)/kakuro-sat solve examples/easy.txt

test: .venv/dev
	$(BIN)/pytest -n auto --dist worksteal
	$(INTERPRETED) $(BIN)/pytest -n auto --dist worksteal --thorough tests/kernel tests/solving

# What `make test` leaves out: the slow cases, and more of the tests with the interpreted kernel.
test-rest: .venv/dev site
	$(BIN)/pytest -n auto --dist worksteal --rest
	$(INTERPRETED) $(BIN)/pytest -n auto --dist worksteal --thorough tests/diagnosis tests/making

thorough: test test-rest

lint: lint-python lint-javascript

lint-python: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lint-javascript: node_modules
	npm run --silent lint

site: node_modules
	$(PYTHON) browser/build.py

browsers: site .venv/dev
	$(BIN)/python tests/web/other_browsers.py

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
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

$(BIN)/uv: | $(BIN)/pip
	$(INSTALL_WITH_pip) 'uv>=0.13'

$(KERNEL_KIND): | $(BIN)/pip
	@rm -f .venv/kernel-*
	@touch $@

.venv/core: $(BUILT_FROM) | $(BIN)/$(INSTALLER)
	@echo "$(INSTALLING)"
	$(INSTALL) --editable .
	@touch $@

.venv/dev: $(BUILT_FROM) | $(BIN)/$(INSTALLER)
	@echo "$(INSTALLING) The tests' libraries take longer."
	$(INSTALL) --editable '.[dask,pdf,scan,sheets,web,test,lint]'
	@touch .venv/core $@
