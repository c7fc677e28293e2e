PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow simulate kills soak fuzz benchmark lint install catalogues manual

demo: .venv/has-quizlog
	@$(BIN)/quizlog demo $(GAME)

test: .venv/has-test
	$(BIN)/pytest -n 2 --dist loadgroup $(or $(TESTS),-m "not slow")

# One of the three workers mostly waits for real servers.
test-slow: .venv/has-test
	$(BIN)/pytest -n 3 --dist loadgroup -m slow

simulate: .venv/has-test
	$(BIN)/python -m tests.simulation $(if $(SEED),--seed $(SEED),--seeds $(or $(SEEDS),10000) --jobs $(or $(JOBS),1))

kills: .venv/has-test
	QUIZLOG_KILLS=$(or $(KILLS),200) $(BIN)/pytest -s tests/process/test_kills.py

soak: .venv/has-test
	$(BIN)/python -m tests.simulation.soak

fuzz: .venv/has-test
	$(BIN)/pip install --quiet atheris
	$(BIN)/python -m tests.properties.fuzz -max_total_time=$(or $(FUZZ_SECONDS),300) -timeout=10

benchmark: .venv/has-benchmark
	$(BIN)/python -m tools.benchmark $(PARTS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

install: .venv/has-quizlog

catalogues: .venv/has-test
	$(BIN)/python tools/catalogues.py

manual: .venv/has-quizlog
	$(BIN)/python -m tools.manual

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Quizlog needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-quizlog: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ .venv/has-quizlog
