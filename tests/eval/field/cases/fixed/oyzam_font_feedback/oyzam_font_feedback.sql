with catalogue_by_source as (
    select source_path, max(is_default) as is_default
    from {{ ref('oyzam_stg_catalogue') }}
    group by 1
)

select
    'ticket' as feedback_type,
    t.foundry,
    t.family,
    t.page_path,
    t.created_at,
    null as accepted_at,
    (st.user_id is not null and t.created_at >= st.joined_on) as is_from_staff,
    t.state,
    coalesce(k.is_default, false) as is_catalogue_default,
    k.source_path is not null as is_in_catalogue
from {{ ref('oyzam_tickets') }} t
inner join {{ ref('oyzam_families') }} f
    on lower(t.foundry) = lower(f.foundry) and lower(t.family) = lower(f.family)
left join catalogue_by_source k
    on lower(k.source_path) = lower(f.source_path)
left join {{ ref('oyzam_staff') }} st on t.author_id = st.user_id

union all

select
    'proposal' as feedback_type,
    p.foundry,
    p.family,
    p.page_path,
    p.created_at,
    p.accepted_at as accepted_at,
    (st.user_id is not null and p.created_at >= st.joined_on) as is_from_staff,
    p.state,
    coalesce(k.is_default, false) as is_catalogue_default,
    k.source_path is not null as is_in_catalogue
from {{ ref('oyzam_proposals') }} p
inner join {{ ref('oyzam_families') }} f
    on lower(p.foundry) = lower(f.foundry) and lower(p.family) = lower(f.family)
left join catalogue_by_source k
    on lower(k.source_path) = lower(f.source_path)
left join {{ ref('oyzam_staff') }} st on p.author_id = st.user_id
