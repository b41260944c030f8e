title: A snapshot's history cannot be rebuilt
guidance: >-
  Copy the snapshot's table before changing its key, strategy or query, and migrate the stored rows
  by hand.
applies_to:
  - when: [snapshot]
    at_least: medium
