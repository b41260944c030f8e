select
    sync_row_id, synced_at, id, title, note, created_at, updated_at, target_id, target_type,
    md5(concat_ws('-', id, title, note, target_id, target_type)) as task_hash
from {{ ref('aymore_raw_tasks') }}
