version: 2
models:
- name: nwelt_fct_hire_timeseries
  description: Daily series of net hire takings with a short outlook, for following
    trends.
  columns:
  - name: day
    description: The day the figures belong to.
    tests:
    - not_null
  - name: takings
    description: Net takings of the day, all hires added up.
  - name: takings_outlook
    description: Takings, carried on from the last known day where there are none.
    tests:
    - not_null
