version: 2
models:
- name: zyndra_rental_versions
  description: Slowly changing table of locker rentals, with the history of each one.
  columns:
  - name: version_id
    description: Unique key made from the rental id and the time of the update.
    tests:
    - unique
    - not_null
  - name: rental_id
    description: Identifier of the rental.
  - name: valid_from
  - name: valid_to
  - name: exported_at
