version: 2
models:
- name: student_tutor_steps
  description: Candidate tutors of each student, by step.
