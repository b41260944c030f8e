version: 2
models:
- name: cab_trip_charges
  description: Charges of finished trips.
