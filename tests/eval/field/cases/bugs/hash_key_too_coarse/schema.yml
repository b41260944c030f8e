version: 2
models:
- name: arcade_actions_keyed
  description: Player actions with a key for each action.
