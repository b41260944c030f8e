select hit_id, hit_at, cast(hit_at as date) as hit_date, page, agent
from {{ ref('stg_permit_portal_hits') }}
where agent not in ('UptimePinger', 'KeepWarm')
