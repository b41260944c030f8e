.PHONY: bench-postgres
bench: bench-postgres

bench-postgres: setup-test ## Measure verify on 1M rows in PostgreSQL against plain SQL
	@$(SUBMAKE) -s
	@$(MEASURE) tests/bench/postgres.py $(ARGS)
