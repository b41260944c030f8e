version: 2
models:
- name: aymore_tasks_base
  columns:
  - name: synced_at
  - name: id
  - name: title
  - name: note
  - name: target_id
  - name: target_type
  - name: created_at
  - name: updated_at
  - name: task_hash
