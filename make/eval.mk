MEASURE = TEST_BINARY=$(BUILD)/dbt-workflow PYTHONPATH=tests/e2e $(VENV_BIN)/python

.PHONY: eval eval-mutants bench bench-core
eval: eval-mutants ## Measure accuracy, and hold it to the recorded figures

eval-mutants: setup ## The same for injected faults alone (ARGS='DIR...' for other projects)
	@$(SUBMAKE) -s
	@$(MEASURE) tests/eval/evaluate.py $(ARGS)

bench: bench-core ## Measure speed against dbt and plain SQL

bench-core: setup ## The same on DuckDB alone (ARGS='small mart' for some rows)
	@$(SUBMAKE) -s
	@$(MEASURE) tests/bench/bench.py $(ARGS)
