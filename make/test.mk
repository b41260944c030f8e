SANITIZED := $(BUILD)/sanitized
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# ASan intercepts C++ exceptions, which DuckDB throws, only if libstdc++ is there from the start.
SANITIZE := BUILD=$(SANITIZED) CFLAGS='-O1 -g $(SANITIZERS)' \
	LDFLAGS='-Wl,--push-state,--no-as-needed -lstdc++ -Wl,--pop-state'
# What the end-to-end tests run, below a build folder.
programs = $1/dbt-workflow $1/tests/e2e/fail_each_query
DUCKDB1_BIN := $(CURDIR)/.venv-duckdb1/bin
DBT_VERSIONS := 1.8 1.12
PYTEST_ARGS ?= -q -n auto --dist loadfile

# These keep `make test` under ten minutes by running, with the same sanitizers, in `make test-wide`.
LATER := $(patsubst %,tests/e2e/test_%.py,proofs slim_ci llm_repair llm_suggestions llm_judge batch review \
	build_plan dbt_shapes freshness)

.PHONY: e2e-later test sanitized unit-sanitized e2e e2e-sanitized test-duckdb1 test-slow
.PHONY: test-wide e2e-wide test-dbt-versions test-llm
test: setup-test ## Run the unit and end-to-end tests under sanitizers
	@scripts/tally.sh $(foreach part,unit-sanitized e2e-sanitized,'$(MAKE) $(part)')

test-wide: setup-test ## Run the longer tests, and the cases on PostgreSQL, renamed, with failing queries and on DuckDB 1.x
	@scripts/tally.sh $(foreach part,e2e-later e2e-wide test-duckdb1,'$(MAKE) $(part)')

sanitized: ## Build build/sanitized/dbt-workflow with ASan and UBSan
	@$(SUBMAKE) -s $(SANITIZE) $(call programs,$(SANITIZED))

unit-sanitized:
	@$(SUBMAKE) -s $(SANITIZE) $(SANITIZED)/dbt-workflow unit

e2e: $(call programs,$(BUILD)) ## Run the end-to-end tests on the plain build
	@TEST_BINARY=$< $(VENV_BIN)/pytest $(PYTEST_ARGS)

e2e-sanitized: sanitized
	@TEST_BINARY=$(SANITIZED)/dbt-workflow $(VENV_BIN)/pytest $(PYTEST_ARGS) $(LATER:%=--ignore %)

e2e-later: sanitized
	@TEST_BINARY=$(SANITIZED)/dbt-workflow $(VENV_BIN)/pytest $(PYTEST_ARGS) $(LATER)

# The packs that a failing query is tried on are built from the cases that are selected.
e2e-wide:
	@$(SUBMAKE) e2e PYTEST_ARGS="$(PYTEST_ARGS) -m 'not slow' $$(grep -l mark.wide tests/e2e/test_*.py | xargs)"

test-duckdb1:
	@scripts/need-python.sh .venv-duckdb1 requirements/duckdb1.txt
	@$(SUBMAKE) -s DBT_WORKFLOW_TEST_PYTHON=$(DUCKDB1_BIN)/python $(call programs,$(BUILD)) unit
	@TEST_BINARY=$(BUILD)/dbt-workflow $(DUCKDB1_BIN)/pytest $(PYTEST_ARGS) -m 'duckdb1 and not (slow or wide)' \
		$$(grep -l mark.duckdb1 tests/e2e/test_*.py)

test-slow: setup-test ## Run the long end-to-end tests
	@$(SUBMAKE) e2e PYTEST_ARGS='$(PYTEST_ARGS) -m slow'

test-dbt-versions: $(DBT_VERSIONS:%=test-dbt-%) ## Run the cases on the oldest and newest dbt 1.x

# dbt 2 has no Python models on DuckDB.
test-dbt-2.0: export PYTEST_ADDOPTS = -k 'not python_model'
test-dbt-%: $(call programs,$(BUILD))
	@scripts/need-python.sh .venv-dbt$* requirements/dbt-$*.txt
	@TEST_BINARY=$< .venv-dbt$*/bin/pytest -q $(patsubst %,tests/e2e/test_%.py,example cases doctor imitations)

test-llm: setup-test ## Have a real model, served by llama.cpp, repair real bugs (CASES='NAME...' for others)
	@command -v llama-server >/dev/null || \
		{ echo 'Put llama-server and llama-quantize, from llama.cpp, on PATH.' >&2; exit 1; }
	@scripts/need-python.sh .venv requirements/llm.txt
	@$(SUBMAKE) -s $(BUILD)/dbt-workflow
	@TEST_BINARY=$(BUILD)/dbt-workflow PYTHONPATH=tests/e2e:tests/eval/field \
		$(VENV_BIN)/python tests/llm/run_real_model.py $(CASES)
