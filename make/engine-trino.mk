ENGINES += trino

.PHONY: setup-trino test-trino
setup-trino: setup-engines
	@scripts/need-debian.sh requirements/debian-java.txt
	@scripts/need-trino.sh $(ENGINES_HOME)/trino-server
	@scripts/need-python.sh $(ENGINES_HOME)/trino requirements/trino.txt

test-trino: setup-trino ## Test on Trino alone
	@$(ENGINE_TESTS) --engine trino
