version: 2
models:
- name: uwick_lesson_member_links
  description: Members named on diary lessons.
  columns:
  - name: link_id
    tests:
    - unique
    - not_null
- name: uwick_lesson_attendance
  description: Who took part in which lesson.
  columns:
  - name: attendance_id
    description: Unique identifier of the attendance record.
    tests:
    - not_null
