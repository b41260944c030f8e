title: Keep the tests on a key
guidance: >-
  Joins downstream assume that the key is unique and present. If its test fails, mend the data or the
  grain, and keep the test at severity error.
applies_to:
  - rules: ["key-test-*"]
