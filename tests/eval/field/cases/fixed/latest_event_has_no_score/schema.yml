version: 2
models:
- name: firstaid_latest_scores
  description: One row per learner and course, with the most recent score.
