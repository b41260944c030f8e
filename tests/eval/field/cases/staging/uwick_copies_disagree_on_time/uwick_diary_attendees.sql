select
    series_uid || '|' || cast(slot_start as varchar) as lesson_key,
    slot_start,
    starts_at,
    synced_from,
    member_id,
    role,
    loaded_at
from {{ ref('uwick_raw_diary_entries') }}
