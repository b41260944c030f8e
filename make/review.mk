.PHONY: eval-review bench-review
eval: eval-review
bench: bench-review

eval-review: setup ## Score `review` on its labelled changes (ARGS='NAME...' for some)
	@$(SUBMAKE) -s
	@$(MEASURE) tests/eval/review/run.py $(ARGS)

bench-review: setup ## Time `review` on 2,000 models, given both manifests
	@$(SUBMAKE) -s
	@$(MEASURE) tests/bench/bench_review.py $(ARGS)
