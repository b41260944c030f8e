.PHONY: wheel
wheel: setup ## Build a wheel in dist/
	$(VENV_BIN)/pip wheel --quiet --no-deps --wheel-dir dist .
