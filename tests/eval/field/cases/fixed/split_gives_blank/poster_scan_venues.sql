with parsed as (
    select
        scan_id, scanned_at, default_venue,
        nullif(split_part(split_part(link_query, 'venue=', 2), '&', 1), '') as link_venue
    from {{ ref('stg_poster_scans') }}
)
select scan_id, scanned_at, coalesce(link_venue, default_venue) as venue
from parsed
