ENGINES += snowflake bigquery redshift
need-each = for name in $1; do scripts/need-python.sh $(ENGINES_HOME)/$$name requirements/$$name.txt || exit; done
CLOUD_TESTS = scripts/loopback-only.sh env $(ENGINE_TESTS)

.PHONY: setup-cloud test-snowflake test-bigquery test-redshift
setup-cloud: setup-engines
	@scripts/need-debian.sh requirements/debian-cloud.txt
	@$(SUBMAKE) -s $(BUILD)/tests/engines/spell_forms

$(BUILD)/tests/engines/spell_forms: %: %.o $(BUILD)/libworkflow.a
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

test-snowflake: setup-cloud ## Test on Snowflake's stand-in alone
	@$(call need-each,snowflake fakesnow)
	@$(CLOUD_TESTS) --engine snowflake

test-bigquery: setup-cloud ## Test on BigQuery's stand-in and analyser alone
	@$(call need-each,bigquery crucible zetasql)
	@$(CLOUD_TESTS) --engine bigquery

test-redshift: setup-cloud ## Test dbt-redshift on PostgreSQL alone
	@$(call need-each,redshift)
	@$(CLOUD_TESTS) --engine redshift

-include $(BUILD)/tests/engines/spell_forms.d
