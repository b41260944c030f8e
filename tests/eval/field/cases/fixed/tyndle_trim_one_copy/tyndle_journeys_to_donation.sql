{% set max_steps = var('tyndle_max_steps', 3) %}

with joined as (
    select
        d.donation_id,
        d.visitor_id,
        d.donated_at,
        d.amount,
        string_agg(v.origin, ' > ' order by v.visited_at) as origins
    from {{ ref('tyndle_donations') }} as d
    inner join {{ ref('tyndle_visits') }} as v
        on v.visitor_id = d.visitor_id
        and v.visited_at <= d.donated_at
        and date_diff('day', v.visited_at, d.donated_at) <= 30
    group by 1, 2, 3, 4
),

lists as (
    select
        donation_id,
        visitor_id,
        donated_at,
        amount,
        string_split(origins, ' > ') as journey,
        string_split(origins, ' > ') as condensed_journey
    from joined
),

shaped as (
    select
        donation_id,
        visitor_id,
        donated_at,
        amount,
        list_slice(journey, greatest(len(journey) - {{ max_steps }} + 1, 1), len(journey)) as journey,
        list_slice(condensed_journey, greatest(len(condensed_journey) - {{ max_steps }} + 1, 1), len(condensed_journey)) as steps
    from lists
)

select
    donation_id,
    visitor_id,
    donated_at,
    amount,
    array_to_string(journey, ' > ') as journey,
    array_to_string([steps[i] for i in range(1, len(steps) + 1) if i = 1 or steps[i] != steps[i - 1]], ' > ') as condensed_journey
from shaped
