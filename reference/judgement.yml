about: It runs only with `--llm`, on the models in scope, and cannot lower a measured verdict.
kinds:
  judgement:
    finds: >-
      The LLM holds the model to be wrong. That is a FAIL only with a query that reads the model,
      has a condition on the data, and returns rows when it is run again.
    verdict: FAIL, WARN
    no_example: What it finds depends on the LLM.
