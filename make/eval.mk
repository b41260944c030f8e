.PHONY: eval eval-field eval-styles eval-mutants eval-review
eval: eval-field eval-styles eval-mutants eval-review ## Measure accuracy, and hold it to the recorded figures

eval-field: setup-test ## The same for real bugs alone (ARGS='-v NAME...' for some, with their findings)
	@$(SUBMAKE) -s
	@$(MEASURE) tests/eval/field/run.py $(ARGS)

eval-styles: setup-test ## The same with each real bug written in another style
	@$(SUBMAKE) -s
	@$(MEASURE) tests/eval/field/run.py --style mixed $(ARGS)

eval-mutants: setup ## The same for injected faults alone (ARGS='DIR...' for other projects)
	@$(SUBMAKE) -s
	@$(MEASURE) tests/eval/evaluate.py $(ARGS)

eval-review: setup ## Score `review` on its labelled changes (ARGS='NAME...' for some)
	@$(SUBMAKE) -s
	@$(MEASURE) tests/eval/review/run.py $(ARGS)
