PYTHON ?= python3
BIN := .venv/bin

# Gives "yes" if the interpreter $(1) is Python 3.15 or later.
is_recent = $(shell $(1) -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null && echo yes)
VENV_IS_USABLE := $(and $(call is_recent,$(BIN)/python),$(shell $(BIN)/pip --version 2>/dev/null))
TOO_OLD = PCA Atlas needs Python 3.15 or later, which "$(PYTHON)" is not; name one, as in: make $(MAKECMDGOALS) PYTHON=python3.15

.PHONY: run test mutants lint lock messages new-venv

run: .venv/run-ready
	MALLOC_ARENA_MAX=1 $(BIN)/pca-atlas $(if $(PORT),--port $(PORT))

test: .venv/test-ready
	$(BIN)/pytest -n 2 --dist loadfile

mutants: .venv/test-ready
	$(BIN)/python -m tests.mutation $(if $(SEED),--seed $(SEED))

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: .venv/run-ready
	$(BIN)/python -m pca_core.base.i18n.extraction $(NEW)

lock: .venv/test-ready
	$(BIN)/uv pip compile -q --upgrade --universal --python-version 3.15 --custom-compile-command "make lock" pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile -q --upgrade --universal --python-version 3.15 --custom-compile-command "make lock" --group dev -c requirements.txt -o requirements-dev.txt

new-venv:
	$(if $(call is_recent,$(PYTHON)),,$(error $(TOO_OLD)))
	$(PYTHON) -m venv --clear .venv

.venv/run-ready: requirements.txt pyproject.toml $(if $(VENV_IS_USABLE),,new-venv)
	$(BIN)/pip install -q -r requirements.txt
	$(BIN)/pip install -q --no-deps -e .
	touch $@

.venv/test-ready: .venv/run-ready requirements-dev.txt
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@
