version: 2
models:
- name: xwell_int_safety_orders
  description: Part orders that matter to the fleet safety review. One row per order of brake, steering, tyre or
    bearing parts, using the groups BRAKE_PARTS_4_1, STEERING_PARTS, TYRE_PRODUCTS and WHEEL_BEARINGS.
