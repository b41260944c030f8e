version: 2
models:
- name: forum_user_directory
  description: Personal details of users, for reports.
