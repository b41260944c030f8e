title: A macro changes all of its callers
guidance: >-
  For a new meaning, add a macro or an argument whose default keeps the old one, and move the callers
  one at a time.
applies_to:
  - when: [macro]
    at_least: medium
