version: 2
models:
- name: vet_visits_vs_benchmark
  description: Practice figures beside national benchmarks.
