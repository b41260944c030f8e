version: 2
models:
- name: signlang_seconds
  description: Each second of each clip that was watched.
