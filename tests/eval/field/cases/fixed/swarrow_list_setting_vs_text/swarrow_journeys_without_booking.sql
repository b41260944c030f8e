{% set origins_to_drop = var('swarrow_origins_to_drop', ['']) %}
{% set origins_to_keep = var('swarrow_origins_to_keep', ['']) %}

with steps as (
    select visitor_id, visited_at, origin
    from {{ ref('swarrow_visits') }}
    where visited_at >= timestamp '2024-05-01'
),

bookers as (
    select visitor_id from {{ ref('swarrow_bookings') }} where booking_value > 0
),

non_bookers as (
    select visitor_id, max(visited_at) as last_visited_at
    from steps as s
    where not exists (select 1 from bookers as b where b.visitor_id = s.visitor_id)
    {% if origins_to_drop != [''] %}
        and origin not in ('{{ origins_to_drop | join("', '") }}')
    {% endif %}
    {% if origins_to_keep != [''] %}
        and origin in ('{{ origins_to_keep | join("', '") }}')
    {% endif %}
    group by 1
)

select
    n.visitor_id,
    string_agg(s.origin, ' > ' order by s.visited_at) as origin_journey
from non_bookers as n
inner join steps as s
    on n.visitor_id = s.visitor_id
    and date_diff('day', s.visited_at, n.last_visited_at) between 0 and 30
group by 1
