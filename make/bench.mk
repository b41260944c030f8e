.PHONY: bench bench-core bench-postgres bench-review
bench: bench-core bench-postgres bench-review bench-trino bench-spark ## Measure speed against dbt and plain SQL

bench-core: setup ## The same on DuckDB alone (ARGS='small mart' for some rows)
	@$(SUBMAKE) -s
	@$(MEASURE) tests/bench/bench.py $(ARGS)

bench-postgres: setup-test ## Measure verify on 1M rows in PostgreSQL against plain SQL
	@$(SUBMAKE) -s
	@$(MEASURE) tests/bench/postgres.py $(ARGS)

bench-review: setup ## Time `review` on 2,000 models, given both manifests
	@$(SUBMAKE) -s
	@$(MEASURE) tests/bench/bench_review.py $(ARGS)
