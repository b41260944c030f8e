select
    read_id, read_at,
    cast(json_extract_string(payload, '$.boxid') as integer) as box_id,
    json_extract_string(payload, '$.shelfmark') as shelf_mark,
    json_extract_string(payload, '$.room') as room
from {{ ref('stg_archive_read_log') }}
