with latest as (
    select cast(greatest(max(opened_at), max(closed_at)) as date) as max_date
    from {{ ref('owtrik_contributions') }}
),

base as (
    select
        array_agg(
            c.source_path || ' #' || c.number || ' ' || c.title || coalesce(' (' || k.docs_path || ')', '')
            order by c.number, k.docs_path
        ) filter (
            where c.kind = 'patch' and c.state = 'open' and cast(c.opened_at as date) = latest.max_date - 1
        ) as patches_opened,
        array_agg(
            c.source_path || ' #' || c.number || ' ' || c.title || coalesce(' (' || k.docs_path || ')', '')
            order by c.number, k.docs_path
        ) filter (
            where c.kind = 'patch' and c.state = 'closed' and cast(c.closed_at as date) = latest.max_date - 1
        ) as patches_closed,
        array_agg(
            c.source_path || ' #' || c.number || ' ' || c.title || coalesce(' (' || k.docs_path || ')', '')
            order by c.number, k.docs_path
        ) filter (
            where c.kind = 'report' and c.state = 'open' and cast(c.opened_at as date) = latest.max_date - 1
        ) as reports_opened
    from {{ ref('owtrik_contributions') }} c
    cross join latest
    left join {{ ref('owtrik_stg_catalogue') }} k
        on lower(c.source_path) = lower(k.source_path)
    where c.is_bot = false
)

select 'Patches opened' as heading, array_to_string(patches_opened, '; ') as body from base
union all
select 'Patches closed', array_to_string(patches_closed, '; ') from base
union all
select 'Reports opened', array_to_string(reports_opened, '; ') from base
