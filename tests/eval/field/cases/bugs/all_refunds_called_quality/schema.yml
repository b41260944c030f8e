version: 2
models:
- name: stall_charges
  description: Charges to stallholders for their cancellations and for quality refunds.
