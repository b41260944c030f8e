with ranked as (
    select last_name, first_name, slate_code,
        row_number() over (partition by last_name, first_name order by id desc) as pos
    from {{ ref('gywold_ballots') }}
),

slate_of as (
    select ranked.*, slates.label as slate
    from ranked
    left join {{ ref('gywold_slates') }} as slates on ranked.slate_code = slates.slate_code
    where pos = 1
)

select o.coop_code, o.coop_name, o.first_name, o.last_name, o.role, s.slate, o.tier, o.term_start
from {{ ref('gywold_officers') }} as o
left join slate_of as s
    on o.last_name = s.last_name
    and o.first_name = s.first_name
where o.tier = 'Local'
