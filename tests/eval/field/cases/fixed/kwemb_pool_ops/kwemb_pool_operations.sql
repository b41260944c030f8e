with groups_with_swimmers as (
    select g.pool_id, count(distinct gs.group_id) as n
    from {{ ref('kwemb_group_swimmers') }} gs
    join {{ ref('kwemb_groups') }} g on gs.group_id = g.group_id
    where not gs.removed and not g.removed and g.is_active
    group by 1
),

scheduled as (
    select g.pool_id, count(distinct l.group_id) as n_groups, count(*) as n_lessons
    from {{ ref('kwemb_lessons') }} l
    join {{ ref('kwemb_groups') }} g on l.group_id = g.group_id
    where not l.removed and not g.removed and g.is_active
    group by 1
),

-- Groups that have swimmers but no lesson yet
unscheduled as (
    select distinct g.pool_id, g.group_id
    from {{ ref('kwemb_groups') }} g
    join {{ ref('kwemb_group_swimmers') }} gs on gs.group_id = g.group_id and not gs.removed
    left join {{ ref('kwemb_lessons') }} l on l.group_id = g.group_id and not l.removed
    where not g.removed and g.is_active and l.lesson_id is null
),

unscheduled_counts as (
    select pool_id, count(distinct group_id) as n
    from unscheduled
    group by 1
)

select
    p.pool_id,
    p.pool_name,
    coalesce(w.n, 0) as groups_with_swimmers,
    coalesce(s.n_groups, 0) as scheduled_groups,
    coalesce(u.n, 0) as unscheduled_groups,
    coalesce(s.n_lessons, 0) as weekly_lessons
from {{ ref('kwemb_pools') }} p
left join groups_with_swimmers w on p.pool_id = w.pool_id
left join scheduled s on p.pool_id = s.pool_id
left join unscheduled_counts u on p.pool_id = u.pool_id
