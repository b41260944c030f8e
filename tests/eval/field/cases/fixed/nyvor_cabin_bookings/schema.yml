version: 2
models:
- name: nyvor_fct_bookings
  description: Cabin bookings with their payments, cancellations and guest reviews,
    for looking at sales and margin.
  columns:
  - name: booking_id
    description: Identifies the booking.
    tests:
    - unique
    - not_null
  - name: gross_revenue
    description: What the guest paid.
    tests:
    - not_null
  - name: is_reviewed
    description: True if the guest left a review, false if not.
    tests:
    - accepted_values:
        values:
        - true
        - false
        quote: false
  - name: stars
    description: The review score.
  - name: is_cancelled
    description: True if the booking was cancelled, false if not.
    tests:
    - accepted_values:
        values:
        - true
        - false
        quote: false
  - name: cancelled_on
    description: Day of the cancellation.
  - name: refund
    description: Amount paid back.
  - name: margin
    description: Revenue less costs, refunds and fees.
