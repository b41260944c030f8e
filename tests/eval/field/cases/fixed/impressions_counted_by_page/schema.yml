version: 2
models:
- name: podcast_episode_stats
  description: Playback figures, one row per episode.
  columns:
  - name: episode_id
    data_tests:
    - unique
    - not_null
