version: 2
models:
- name: open_tree_works
  description: Tree works for the open data portal.
