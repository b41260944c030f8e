version: 2
models:
- name: uylen_stg_handheld_log
  description: Staging copy of the handheld log that loses nothing. One row per log_id, the most recently updated
    one. It only casts, trims and removes repeats.
  columns:
  - name: log_id
    description: Primary key, one for each log entry.
    tests:
    - unique
    - not_null
  - name: route_code
    description: Route of the account that made the entry.
  - name: login
    description: Account name on the device.
  - name: logged_time
    description: Time on the device.
  - name: action_code
    description: What the driver did.
