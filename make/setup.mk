.PHONY: setup setup-test setup-clang
setup: ## Install what the build needs, and dbt in .venv
	@scripts/need-debian.sh requirements/debian-build.txt
	@scripts/need-python.sh .venv requirements/dbt.txt

setup-test: setup
	@scripts/need-debian.sh requirements/debian-test.txt
	@scripts/need-python.sh .venv requirements/test.txt

setup-clang: setup-test
	@scripts/need-debian.sh requirements/debian-clang.txt
