version: 2
models:
- name: swarrow_journeys_without_booking
  description: Visitors who never booked, with the route each one took.
  columns:
  - name: visitor_id
    description: Id of the visitor
  - name: origin_journey
    description: Origins of the visits in order, separated by >
