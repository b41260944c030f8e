with flags as (
    select
        person_id, max(admitted_on) as last_admitted_on,
        max(case when condition_group = 'heart' then 1 else 0 end) as heart,
        max(case when condition_group = 'lung' then 1 else 0 end) as lung,
        max(case when condition_group = 'kidney' then 1 else 0 end) as kidney,
        max(case when condition_group = 'pressure' then 1 else 0 end) as pressure,
        max(case when condition_group = 'falls' then 1 else 0 end) as falls
    from {{ ref('stg_ward_diagnoses') }}
    group by 1
)
select
    person_id,
    heart,
    lung,
    kidney,
    pressure,
    falls,
    heart +
    lung +
    kidney as total_conditions,
    last_admitted_on
from flags
where heart + lung + kidney > 0
