version: 2
models:
- name: bywen_redundant_hops
  description: Places where a step reads another both directly and through a middle
    step that nothing else reads.
