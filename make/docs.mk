.PHONY: docs
docs: $(BUILD)/dbt-workflow ## Write docs/commands.md from the command and option tables
	$< generate markdown > docs/commands.md
