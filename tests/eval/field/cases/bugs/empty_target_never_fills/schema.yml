version: 2
models:
- name: tutorial_clip_stats
  description: Playback figures, one row per clip.
  columns:
  - name: clip_id
    data_tests:
    - unique
    - not_null
