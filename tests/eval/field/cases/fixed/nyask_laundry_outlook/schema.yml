version: 2
models:
- name: nyask_fct_wash_timeseries
  description: Daily series of the laundry's net takings with a short outlook, for
    following trends.
  columns:
  - name: day
    description: The day the figures belong to.
    tests:
    - not_null
  - name: takings
    description: Net takings of the day, all washes added up.
  - name: takings_outlook
    description: Takings, carried on from the last known day where there are none.
    tests:
    - not_null
