version: 2
models:
- name: vymet_credited_contacts
  description: Every contact that was credited with a new gym membership, under each crediting scheme.
  columns:
  - name: lead_id
    description: The lead who was contacted.
    tests:
    - not_null
  - name: contact_id
    description: Identifier of the contact.
    tests:
    - not_null
  - name: join_id
    description: The membership that followed.
  - name: scheme_id
    description: The crediting scheme.
    tests:
    - not_null
