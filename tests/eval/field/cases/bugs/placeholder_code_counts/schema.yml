version: 2
models:
- name: smoke_alarm_checks
  description: Smoke alarm check records.
