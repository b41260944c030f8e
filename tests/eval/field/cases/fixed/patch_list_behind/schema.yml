version: 2
models:
- name: fct_locker_app_events
  description: Events from the locker app.
