version: 2
models:
- name: stg_forum_posts
  columns:
  - name: post_id
    data_tests:
    - unique
    - not_null
