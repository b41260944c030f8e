version: 2
models:
- name: yoga_watch_time
  description: Seconds of video watched by each member.
