PREFIX ?= /usr/local
SHARE = $(DESTDIR)$(PREFIX)/share
generate = mkdir -p "$$(dirname "$2")" && $< generate $1 > "$2"

.PHONY: install
install: $(BUILD)/dbt-workflow ## Install the program, man page and completions (PREFIX, DESTDIR)
	install -D $< "$(DESTDIR)$(PREFIX)/bin/dbt-workflow"
	$(call generate,man,$(SHARE)/man/man1/dbt-workflow.1)
	$(call generate,bash,$(SHARE)/bash-completion/completions/dbt-workflow)
	$(call generate,zsh,$(SHARE)/zsh/site-functions/_dbt-workflow)
	$(call generate,fish,$(SHARE)/fish/vendor_completions.d/dbt-workflow.fish)
