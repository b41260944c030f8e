# The program and its unit tests. Every other target is in make/*.mk; `make help` lists them.
BUILD ?= build
CFLAGS ?= -O2 -g
PACKAGES := libuv libcjson yaml-0.1 libseccomp libxxhash
HEADER_PACKAGES := libcurl libpq

# Asked once, and only when needed: on a fresh machine `make setup` comes first.
once = $(eval $1 := $$(shell $2))$($1)
PACKAGE_CFLAGS = $(call once,PACKAGE_CFLAGS,pkg-config --cflags $(PACKAGES) $(HEADER_PACKAGES))
PACKAGE_LIBS = $(call once,PACKAGE_LIBS,pkg-config --libs $(PACKAGES))

ALL_CPPFLAGS = -I. -D_GNU_SOURCE $(PACKAGE_CFLAGS) $(CPPFLAGS)
ALL_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror $(CFLAGS)
LDLIBS = $(PACKAGE_LIBS) -pthread -ldl -lm

SOURCES := $(shell find lib agents spec state orchestrator -name '*.c' 2>/dev/null | sort)
EMBEDDED := $(shell find prompts reference orchestrator -type f \( ! -path 'orchestrator/*' -o -name '*.py' \) 2>/dev/null | sort)
COMMANDS := $(basename $(notdir $(filter orchestrator/commands/%,$(SOURCES))))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_files.o $(BUILD)/command_table.o $(BUILD)/kind_table.o
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))

$(BUILD)/dbt-workflow: $(BUILD)/orchestrator/main.o $(BUILD)/libworkflow.a
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/libworkflow.a: $(filter-out %/orchestrator/main.o,$(OBJECTS))
	@rm -f $@ && $(AR) rcsT $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

# Changes only when a file is added or removed, which no timestamp shows.
$(BUILD)/file_list: FORCE
	@mkdir -p $(@D)
	@echo $(SOURCES) $(EMBEDDED) | cmp -s - $@ || echo $(SOURCES) $(EMBEDDED) > $@

$(BUILD)/embedded_files.o: scripts/embed.sh $(EMBEDDED) $(BUILD)/file_list
	@scripts/embed.sh $(EMBEDDED) | $(CC) -I. -x c -c -o $@ -

$(BUILD)/command_table.o: scripts/command-table.sh $(BUILD)/file_list
	@scripts/command-table.sh $(COMMANDS) | $(CC) $(ALL_CPPFLAGS) -x c -c -o $@ -

$(BUILD)/kind_table.o: scripts/kind-table.sh orchestrator/explain/reference.h $(filter agents/%,$(SOURCES))
	@scripts/kind-table.sh $(filter agents/%,$^) | $(CC) $(ALL_CPPFLAGS) -x c -c -o $@ -

$(UNIT_TESTS) $(BUILD)/tests/e2e/fail_each_query: %: %.o $(BUILD)/libworkflow.a
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

.PHONY: unit clean help FORCE
unit: $(UNIT_TESTS) ## Run the unit tests
	@status=0; for test in $^; do $$test || { echo "FAILED $$test"; status=1; }; done; exit $$status

clean: ## Remove what was built
	rm -rf $(BUILD)

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile make/*.mk | sort | expand -t 18

MAKEFLAGS += --no-print-directory
# Set-up may install the compiler, so targets that need it build in a second make.
SUBMAKE = +$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
VENV_BIN := $(CURDIR)/.venv/bin
MEASURE = TEST_BINARY=$(BUILD)/dbt-workflow PYTHONPATH=tests/e2e $(VENV_BIN)/python

include $(sort $(wildcard make/*.mk))
-include $(OBJECTS:.o=.d) $(UNIT_TESTS:=.d) $(BUILD)/tests/e2e/fail_each_query.d
