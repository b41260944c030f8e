DBT_VERSIONS := 1.8 1.12

.PHONY: wheel test-install test-dbt-versions
wheel: setup ## Build a wheel in dist/
	$(VENV_BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

test-install: setup-test ## Install the last commit with pip, as a wheel and from git, and use it
	$(VENV_BIN)/pip --python /usr/bin/python3 wheel -q -w build/wheelhouse hatchling -r requirements/dbt.txt
	$(VENV_BIN)/pytest -q -m slow tests/e2e/test_install.py

test-dbt-versions: $(DBT_VERSIONS:%=test-dbt-%) ## Run the cases on the oldest and newest dbt 1.x

# dbt 2 has no Python models on DuckDB.
test-dbt-2.0: export PYTEST_ADDOPTS = -k 'not python_model'
test-dbt-%: $(BUILD)/dbt-workflow
	@scripts/need-python.sh .venv-dbt$* requirements/dbt-$*.txt
	@TEST_BINARY=$< .venv-dbt$*/bin/pytest -q $(patsubst %,tests/e2e/test_%.py,example cases doctor)
