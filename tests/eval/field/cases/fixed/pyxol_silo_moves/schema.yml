version: 2
models:
- name: pyxol_silo_movements
  description: Grain put into and taken out of silos over the weighbridge.
  columns:
  - name: event_id
    description: Ticket id and event number.
    tests:
    - unique
    - not_null
  - name: ticket_id
    description: The ticket.
    tests:
    - not_null
  - name: happened_at
    description: When the load was weighed.
    tests:
    - not_null
  - name: loaded_at
    description: When the record was loaded.
    tests:
    - not_null
  - name: tonnes
    description: Weight moved.
    tests:
    - not_null
