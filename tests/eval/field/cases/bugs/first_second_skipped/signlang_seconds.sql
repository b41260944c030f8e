with starts as (select * from {{ ref('stg_signlang_player_events') }} where verb = 'played'),
stops as (select * from {{ ref('stg_signlang_player_events') }} where verb != 'played'),
seconds as (
    select
        starts.viewer_id, starts.clip_id,
        unnest(range(starts.position + 1, stops.position + 1)) as watched_second
    from starts
    asof join stops
        on starts.viewer_id = stops.viewer_id and starts.clip_id = stops.clip_id and starts.emitted_at < stops.emitted_at
)
select viewer_id, clip_id, watched_second, count(*) as times_watched
from seconds
group by 1, 2, 3
