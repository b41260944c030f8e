with totals as (
    select
        episode_id, min(started_at) as first_seen_at,
        sum(seconds_played) as seconds_played,
        sum(case when was_played then 1 else 0 end) as plays,
        count(distinct play_id) as impressions
    from {{ ref('stg_podcast_plays') }}
    group by 1
)
select *, round(plays / nullif(impressions, 0), 3) as play_rate
from totals
