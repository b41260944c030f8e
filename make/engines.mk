# Each engine adds itself to ENGINES, with the targets setup-NAME and test-NAME, in engine-NAME.mk.
export ENGINES_HOME ?= $(HOME)/.cache/dbt-workflow-engines
ENGINES_BIN := $(ENGINES_HOME)/harness/bin
ENGINE_TESTS = TEST_BINARY=$(BUILD)/dbt-workflow $(ENGINES_BIN)/pytest -q tests/engines $(ARGS)
ENGINE_MEASURE = TEST_BINARY=$(BUILD)/dbt-workflow PYTHONPATH=tests/e2e:tests/engines $(ENGINES_BIN)/python

.PHONY: test-engines setup-engines
test-engines: ## Test on Trino, Spark and the cloud stand-ins (ARGS=--all for every case)
	@scripts/tally.sh $(foreach engine,$(ENGINES),'$(MAKE) test-$(engine)')

setup-engines:
	@scripts/need-debian.sh requirements/debian-build.txt
	@scripts/need-python.sh $(ENGINES_HOME)/harness requirements/engines.txt
	@$(SUBMAKE) -s $(BUILD)/dbt-workflow
