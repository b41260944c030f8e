.PHONY: docs
docs: $(BUILD)/dbt-workflow ## Write docs/commands.md and docs/checks.md from the program's tables
	$< generate markdown > docs/commands.md
	$< explain --format markdown > docs/checks.md
