version: 2
models:
- name: fine_dispute_outcomes
  description: Disputed fines and their outcomes.
