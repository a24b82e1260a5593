PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test bench fuzz lint dev catalogues translations lock

demo: catalogues
	@$(BIN)/conteur demo

test: dev
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

# Runs them all, and fails if one misses its target. docs/performance.md says what each needs.
# `rest` mostly sleeps, so it runs beside those that take one core. `threads` takes both.
bench: dev
	@status=0; slept=$$(mktemp); $(BIN)/python -m benchmarks.rest > $$slept & rest=$$!; \
	for name in rules pages round night chronicle; do \
		echo "== $$name"; $(BIN)/python -m benchmarks.$$name || status=1; done; \
	wait $$rest || status=1; echo "== rest"; cat $$slept; rm $$slept; \
	echo "== threads"; $(BIN)/python -m benchmarks.threads || status=1; exit $$status

# Each reader is fuzzed, then pumped, for so long. Failing inputs are left in fuzz/found/.
FUZZ_SECONDS ?= 60
FUZZ_TARGETS ?= orders dice pastes sheets pages
fuzz: $(VENV)/fuzz-installed catalogues
	@status=0; for name in $(FUZZ_TARGETS); do echo "== $$name"; \
		$(BIN)/python -m fuzz $$name -max_total_time=$(FUZZ_SECONDS) -verbosity=0 || status=1; \
		$(BIN)/python -m fuzz.pumping $$name $(FUZZ_SECONDS) || status=1; done; exit $$status

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m tools.translations check

dev: $(VENV)/dev-installed catalogues

catalogues: $(VENV)/installed
	@$(BIN)/python -m tools.build_hook

translations: $(VENV)/dev-installed
	$(BIN)/python -m tools.translations update

# Needs uv. The locks hold names and versions only, so they work with any package index.
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate --group build
lock:
	$(LOCK) --all-extras --group dev -o requirements-dev.lock
	$(LOCK) --constraint requirements-dev.lock -o requirements.lock
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --group fuzz -o requirements-fuzz.lock

$(VENV)/installed: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Conteur needs Python 3.11+ / Conteur demande Python 3.11+ : make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) -r requirements.lock
	$(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

$(VENV)/dev-installed: requirements-dev.lock $(VENV)/installed
	$(PIP) -r requirements-dev.lock
	@touch $@

$(VENV)/fuzz-installed: requirements-fuzz.lock $(VENV)/installed
	$(PIP) -r requirements-fuzz.lock
	@touch $@
