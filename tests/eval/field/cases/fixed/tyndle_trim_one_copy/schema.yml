version: 2
models:
- name: tyndle_journeys_to_donation
  description: Donors and the routes that ended in a donation.
  columns:
  - name: donation_id
    description: Id of the donation
  - name: visitor_id
    description: Id of the visitor
  - name: donated_at
    description: When the donation was made
  - name: amount
    description: Size of the donation
  - name: journey
    description: Origins leading to the donation, separated by >
  - name: condensed_journey
    description: The journey above with its transformations applied
