ENGINES += spark

.PHONY: setup-spark test-spark bench-spark
setup-spark: setup-engines
	@scripts/need-debian.sh requirements/debian-java.txt
	@scripts/need-python.sh $(ENGINES_HOME)/spark-server requirements/spark-server.txt
	@scripts/need-python.sh $(ENGINES_HOME)/spark requirements/spark.txt
	@$(SUBMAKE) -s $(BUILD)/tests/engines/spell_forms

test-spark: setup-spark ## Test on Spark alone
	@$(ENGINE_TESTS) --engine spark

bench-spark: setup-spark ## Measure verify of the example on Spark
	@$(ENGINE_MEASURE) tests/bench/engines.py spark
