title: Widen a type; never narrow it in place
guidance: >-
  Check that every stored value fits the new type, and that the joins, unions and extracts that use
  the column accept it.
applies_to:
  - rules: ["type-*"]
