FUZZ_SECONDS ?= 600
FUZZED := $(BUILD)/fuzz
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_FLAGS = CC=clang BUILD=$(FUZZED) CPPFLAGS=-DARENA_UNPOOLED \
	CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)'

.PHONY: fuzz fuzzers $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%) ## Run each libFuzzer target for FUZZ_SECONDS (fuzz-NAME runs one)

fuzzers: setup-clang
	@$(SUBMAKE) -s $(FUZZ_FLAGS) $(FUZZ_NAMES:%=$(FUZZED)/fuzz_%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZED)/corpus/$*
	@$(FUZZED)/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$(FUZZED)/$*- \
		$(FUZZED)/corpus/$* tests/fuzz/seeds/$* 2>$(FUZZED)/$*.log || \
		{ grep -v '^#' $(FUZZED)/$*.log | tail -n 60; exit 1; }
	@echo "$*: $$(tail -n 1 $(FUZZED)/$*.log)"

$(FUZZ_NAMES:%=$(BUILD)/fuzz_%): $(BUILD)/%: $(BUILD)/tests/fuzz/%.o $(BUILD)/libworkflow.a
	@$(CC) $(ALL_CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)

-include $(wildcard $(BUILD)/tests/fuzz/*.d)
