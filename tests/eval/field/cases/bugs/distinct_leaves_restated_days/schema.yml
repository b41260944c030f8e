version: 2
models:
- name: meshnet_daily_metrics
  description: Metrics of the storage network.
