version: 2
models:
- name: member_forum_posts
  description: Forum posts by members.
  columns:
  - name: post_id
    data_tests:
    - unique
    - not_null
  - name: author_id
    data_tests:
    - not_null
  - name: author_post_number
    data_tests:
    - not_null
