version: 2

models:
  - name: never_played_x
    description: The users who have never played artist X.
    columns:
      - name: user_id
        data_tests: [unique, not_null]
  - name: reach_by_plan
    description: For each plan, its users and how many of them have yet to hear X.
    columns:
      - name: plan
        data_tests: [unique]
