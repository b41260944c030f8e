title: Announce a change of meaning
guidance: >-
  The name stays while the numbers move. Put the figures from before and after in the pull request,
  and update the description of the model or column.
applies_to:
  - rules: [filter-changed, column-changed, input-changed, seed-rows-changed]
