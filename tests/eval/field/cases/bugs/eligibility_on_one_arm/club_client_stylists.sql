with eligible as (
    select distinct client_id from {{ ref('stg_salon_club_months') }} where club_month >= date '2024-07-01'
),
favourite as (
    select client_id, stylist, sum(spend) as spend
    from {{ ref('stg_salon_visits') }}
    group by 1, 2
    qualify row_number() over (partition by client_id order by sum(spend) desc, stylist) = 1
),
assigned as (
    select favourite.* from favourite
)
select client_id, stylist, spend from assigned
union all
select client_id, 'Unassigned', 0
from eligible
where client_id not in (select client_id from assigned)
