title: Leave a view behind when a relation moves
guidance: >-
  ref() follows a new schema or alias, but other queries keep reading the old table, which goes stale.
  Replace it with a view on the new one until they have moved.
applies_to:
  - rules: [relation-moved]
