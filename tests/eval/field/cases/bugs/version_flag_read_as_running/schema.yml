version: 2
models:
- name: evening_signup_report
  description: Sign-ups with details of the course run.
  columns:
  - name: campus
    data_tests:
    - not_null
