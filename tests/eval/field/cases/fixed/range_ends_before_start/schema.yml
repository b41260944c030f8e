version: 2
models:
- name: lecture_seconds_watched
  description: Seconds watched by each viewer of each film.
