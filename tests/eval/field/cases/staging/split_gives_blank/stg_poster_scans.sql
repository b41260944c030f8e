select scan_id, scanned_at, link_query, default_venue
from {{ ref('raw_poster_scans') }}
