with aged as (
    select *, date_diff('day', posted_on, stat_date) as clip_age_days
    from {{ ref('zymbal_reel_clip_days') }}
)

select
    'Reel' as network,
    account_id,
    clip_id,
    posted_on,
    max(stat_date) as stat_date,
    sum(plays) as plays,
    sum(reactions) as reactions,
    sum(replies) as replies,
    sum(reposts) as reposts,
    sum(hearts) as hearts,
    max(clip_age_days) as clip_age_days
from aged
group by 1, 2, 3, 4
