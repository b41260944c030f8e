with per_town as (
    select
        upper(town) as town, postcode, year,
        sum(readers) as readers,
        sum(staff) as staff
    from {{ ref('bwold_libraries') }}
    group by 1, 2, 3
),

places as (
    select town_code, town_name, postcode
    from {{ ref('bwold_gazetteer') }}
    group by 1, 2, 3
)

select
    p.town_code,
    t.town,
    t.year,
    t.readers,
    t.staff,
    round(t.readers / t.staff, 1) as readers_per_staff
from per_town as t
left join places as p
    on t.postcode = p.postcode
    and t.town like p.town_name
