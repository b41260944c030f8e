{{ config(materialized='incremental', unique_key='clip_id') }}
with settled as (
    select clip_id, count(*) as plays, sum(seconds_played) as seconds_played, max(started_at) as last_play_at
    from {{ ref('stg_tutorial_plays') }}
    -- Wait ten hours for late events.
    where started_at < (select max(started_at) - interval 10 hour from {{ ref('stg_tutorial_plays') }})
    {% if is_incremental() %}
        and started_at > (select max(last_play_at) from {{ this }})
    {% endif %}
    group by 1
)
{% if is_incremental() %}
select
    settled.clip_id,
    settled.plays + coalesce(earlier.plays, 0) as plays,
    settled.seconds_played + coalesce(earlier.seconds_played, 0) as seconds_played,
    settled.last_play_at
from settled
left join {{ this }} as earlier on settled.clip_id = earlier.clip_id
{% else %}
select * from settled
{% endif %}
