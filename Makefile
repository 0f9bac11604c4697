PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test mutants lint lock messages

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
	$(BIN)/python -m pca_core.i18n.extraction $(NEW)

lock: .venv/test-ready
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --custom-compile-command "make lock" pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --custom-compile-command "make lock" --group dev -c requirements.txt -o requirements-dev.txt

.venv/run-ready: requirements.txt pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt
	$(BIN)/pip install -q --no-deps -e .
	touch $@

.venv/test-ready: .venv/run-ready requirements-dev.txt
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@
