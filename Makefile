BUILD ?= build
CFLAGS ?= -O2 -g
PACKAGES := libuv libcjson yaml-0.1 libgit2 libseccomp libxxhash
HEADER_PACKAGES := libcurl libpq

ALL_CPPFLAGS = -I. -D_GNU_SOURCE $(shell pkg-config --cflags $(PACKAGES) $(HEADER_PACKAGES))
ALL_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror $(CFLAGS)
LDLIBS = $(shell pkg-config --libs $(PACKAGES)) -lm

SOURCES := $(shell find lib agents spec state orchestrator -name '*.c' 2>/dev/null | sort)
EMBEDDED := $(shell find prompts orchestrator -type f \( -path 'prompts/*' -o -name '*.py' \) 2>/dev/null | sort)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_files.o
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))

$(BUILD)/dbt-workflow: $(BUILD)/orchestrator/main.o $(BUILD)/libworkflow.a
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/libworkflow.a: $(filter-out %/orchestrator/main.o,$(OBJECTS))
	@rm -f $@ && $(AR) rcsT $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/embedded_files.o: scripts/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	@scripts/embed.sh $(EMBEDDED) | $(CC) -I. -x c -c -o $@ -

$(UNIT_TESTS): %: %.o $(BUILD)/libworkflow.a
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

.PHONY: unit
unit: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

-include $(OBJECTS:.o=.d) $(UNIT_TESTS:=.d)
