version: 2
models:
- name: yyrel_dim_lift_priority
  description: Lift safety follow-up with a visit priority from 1 to 9. One row per lift, ranked from open faults,
    service contract, inspection, age and site.
