version: 2
models:
- name: oyzam_font_feedback
  description: All tickets and proposals for the open font families, with some details
    from the catalogue.
  columns:
  - name: feedback_type
    tests:
    - not_null
  - name: foundry
    tests:
    - not_null
  - name: family
    tests:
    - not_null
  - name: page_path
    tests:
    - not_null
  - name: created_at
    tests:
    - not_null
  - name: is_from_staff
    tests:
    - not_null
  - name: accepted_at
