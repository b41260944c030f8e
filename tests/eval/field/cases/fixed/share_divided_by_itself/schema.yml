version: 2
models:
- name: bus_lane_shares
  description: Hourly vehicles, distance and time in each bus lane, relative to the main carriageway beside it.
