.PHONY: wheel test-install
wheel: setup ## Build a wheel in dist/
	$(VENV_BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

test-install: setup-test ## Install the last commit with pip, as a wheel and from git, and use it
	$(VENV_BIN)/pip --python /usr/bin/python3 wheel -q -w build/wheelhouse hatchling -r requirements/dbt.txt
	$(VENV_BIN)/pytest -q -m slow tests/e2e/test_install.py
