with latest as (
    select user_id, max(dumped_at) as dumped_at from {{ ref('stg_forum_profile_dumps') }} group by 1
)
select
    profiles.user_id,
    coalesce(ids.external_id, 'mailto:' || profiles.email) as external_id,
    profiles.handle, profiles.email
from latest
inner join {{ ref('stg_forum_profile_dumps') }} as profiles
    on latest.user_id = profiles.user_id and latest.dumped_at = profiles.dumped_at
left join {{ ref('stg_forum_external_ids') }} as ids on latest.user_id = ids.user_id
