with counted as (
    select session_code, count(track) as tracks
    from {{ ref('stg_radio_track_plays') }}
    group by session_code
)
select session_code, tracks
from counted
where tracks <= 1
