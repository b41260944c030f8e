.PHONY: test-llm
test-llm: setup-test ## Have a real model, served by llama.cpp, try the repairs that no rule knows
	@command -v llama-server >/dev/null || \
		{ echo 'Put llama-server and llama-quantize, from llama.cpp, on PATH.' >&2; exit 1; }
	@scripts/need-python.sh .venv requirements/llm.txt
	@$(SUBMAKE) -s $(BUILD)/dbt-workflow
	@TEST_BINARY=$(BUILD)/dbt-workflow $(VENV_BIN)/python tests/llm/run_real_model.py $(CASES)
