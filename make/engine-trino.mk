ENGINES += trino $(if $(filter --all,$(ARGS)),athena)

.PHONY: setup-trino test-trino test-athena bench-trino
setup-trino: setup-engines
	@scripts/need-debian.sh requirements/debian-java.txt
	@scripts/need-trino.sh $(ENGINES_HOME)/trino-server
	@scripts/need-python.sh $(ENGINES_HOME)/trino requirements/trino.txt

test-trino: setup-trino ## Test on Trino alone
	@$(SUBMAKE) -s $(BUILD)/tests/engines/spell_forms
	@$(ENGINE_TESTS) --engine trino

test-athena: setup-trino ## Test dbt-athena on a stand-in, which has Trino run the SQL
	@scripts/need-python.sh $(ENGINES_HOME)/athena requirements/athena.txt
	@scripts/loopback-only.sh env -u TRINO_TEST_PORT $(ENGINE_TESTS) --engine athena -m on

bench-trino: setup-trino ## Measure verify on Trino: the example, and TPC-H on three nodes
	@$(ENGINE_MEASURE) tests/bench/engines.py trino
	@$(ENGINE_MEASURE) tests/bench/trino_cluster.py $(ARGS)
