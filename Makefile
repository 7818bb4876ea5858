PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CORPORA ?= ../shared/corpora
OLDER_DUCKDB := 1.4.2 1.5.6
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: demo test lint test-docs test-models test-spark test-wheel test-dbt test-duckdb test-oldest eval bench bench-all setup lock fixture

demo: setup
	$(BIN)/et-sql demo

test: setup
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test-docs: setup
	$(INSTALL) --editable '.[dev,docs]'
	$(BIN)/pytest tests/docs_examples.py

test-models:
	$(PYTHON) -m venv $(VENV)/models
	$(VENV)/models/bin/pip install --quiet --constraint requirements.lock --editable '.[models]' hypothesis pytest
	$(VENV)/models/bin/pytest tests/real_models.py

test-spark: setup
	$(INSTALL) --editable '.[dev,spark]'
	ET_SQL_REQUIRE_SPARK=1 $(BIN)/pytest tests/test_spark*.py

test-wheel: setup
	PYTHON=$(PYTHON) .ci/check-install

test-dbt: setup
	ET_SQL=$(abspath $(BIN))/et-sql examples/dbt/run

test-duckdb: setup $(OLDER_DUCKDB:%=$(VENV)/duckdb-%)
	OLDER_DUCKDB="$(OLDER_DUCKDB:%=$(VENV)/duckdb-%/bin/python)" $(BIN)/pytest tests/test_other_readers.py

$(VENV)/duckdb-%:
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet --disable-pip-version-check duckdb==$* pytz || { rm -r $@; exit 1; }

test-oldest:
	PYTHON=$(PYTHON) .ci/check-oldest

eval: setup
	$(BIN)/python -m benchmarks.quality $(CORPORA)

bench: setup
	$(BIN)/python -m benchmarks.detection $(CORPORA)

bench-all: bench
	$(INSTALL) vaderSentiment
	for name in loading changes duplicates sentiment entities top_names topic report updating interfaces whole_run; do \
		$(BIN)/python -m benchmarks.$$name $(CORPORA) || exit; \
	done

setup: $(VENV)/installed

$(VENV)/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable '.[dev]'
	touch $@

fixture: setup
	$(BIN)/python tests/make_format_fixture.py

lock:
	uv pip compile --quiet --universal --all-extras --no-header --no-annotate pyproject.toml -o requirements.lock
