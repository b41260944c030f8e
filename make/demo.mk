.PHONY: demo
demo: setup ## Build the program and repair a copy of examples/shop
	@$(SUBMAKE) -s
	@PATH="$(VENV_BIN):$$PATH" scripts/demo.sh $(BUILD)/dbt-workflow $(BUILD)/demo
