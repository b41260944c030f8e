ENGINES += cloud
CLOUD_ENVIRONMENTS := snowflake fakesnow bigquery crucible zetasql redshift
# $(call cloud-tests,NAME,TESTS): those tests by default, and the whole folder with any ARGS.
cloud-tests = scripts/loopback-only.sh env $(ENGINE_TESTS) --engine $1 $(if $(ARGS),,-k '$2')

.PHONY: setup-cloud test-cloud test-snowflake test-bigquery test-redshift
setup-cloud: setup-engines
	@scripts/need-debian.sh requirements/debian-cloud.txt
	@for name in $(CLOUD_ENVIRONMENTS); do \
		scripts/need-python.sh $(ENGINES_HOME)/$$name requirements/$$name.txt || exit; done
	@$(SUBMAKE) -s $(BUILD)/tests/engines/spell_forms

$(BUILD)/tests/engines/spell_forms: %: %.o $(BUILD)/libworkflow.a
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

test-cloud: ## Test on the three clouds' stand-ins, side by side
	@$(MAKE) -k -j3 --output-sync test-bigquery test-snowflake test-redshift

test-snowflake: setup-cloud ## Test on Snowflake's stand-in alone
	@$(call cloud-tests,snowflake,test_on_ or test_engine_example)

test-bigquery: setup-cloud ## Test on BigQuery's stand-in and analyser alone
	@$(call cloud-tests,bigquery,test_on_ or test_engine_example)

test-redshift: setup-cloud ## Test dbt-redshift on PostgreSQL alone
	@$(call cloud-tests,redshift,test_on_)

-include $(BUILD)/tests/engines/spell_forms.d
