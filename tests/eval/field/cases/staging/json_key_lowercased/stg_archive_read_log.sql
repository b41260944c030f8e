select read_id, read_at, payload
from {{ ref('raw_archive_read_log') }}
