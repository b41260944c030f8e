with active as (
    select months.month_end, registrations.person_id, registrations.practice_id
    from {{ ref('stg_dental_registrations') }} as registrations
    inner join {{ ref('stg_dental_months') }} as months
        on registrations.starts_on <= months.month_end
        and (registrations.ends_on is null or registrations.ends_on >= date_trunc('month', months.month_end))
    qualify row_number() over (
        partition by months.month_end, registrations.person_id
        order by registrations.starts_on desc, registrations.is_current desc
    ) = 1
)
select active.*, year(active.month_end) - people.birth_year as age
from active
inner join {{ ref('stg_dental_people') }} as people on active.person_id = people.person_id
