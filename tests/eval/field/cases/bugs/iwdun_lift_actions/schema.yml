version: 2
models:
- name: iwdun_dim_lift_action
  description: Lift safety follow-up with a priority from 1 to 9. One row for each
    lift, worked out from open faults, maintenance plan, certificate, age and who
    uses it.
