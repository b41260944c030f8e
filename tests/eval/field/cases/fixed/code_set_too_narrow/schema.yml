version: 2
models:
- name: eye_examinations
  description: Eye examinations for monitoring diabetes care, one row per examination.
