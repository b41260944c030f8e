version: 2
models:
- name: base_hotel_visits
  description: Visits to the booking site.
