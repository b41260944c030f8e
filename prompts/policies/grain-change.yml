title: Prove the grain after changing a join or a key
guidance: >-
  Say what one row stands for, and hold that with a unique test. Compare row counts before and after
  with --data, since sums and counts downstream change without any error.
applies_to:
  - rules: [join-changed, grain-changed, distinct-changed, incremental-key-changed, snapshot-key-changed]
