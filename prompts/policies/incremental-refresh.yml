title: Plan the full refresh of an incremental model
guidance: >-
  Stored rows keep the logic that wrote them. Schedule a run with --full-refresh or a backfill, and
  first check that the upstream still holds the whole history.
applies_to:
  - rules: ["incremental-*"]
  - rules: [materialization-changed]
    when: [incremental]
