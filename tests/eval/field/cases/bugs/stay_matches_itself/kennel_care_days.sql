with stay_starts as (
    select distinct dog_id, start_date from {{ ref('stg_kennel_stays') }}
),
trimmed as (
    -- The day of a transfer belongs to the new block.
    select
        stays.dog_id, stays.block, stays.start_date,
        case when stay_starts.dog_id is not null then stays.end_date - 1 else stays.end_date end as end_date
    from {{ ref('stg_kennel_stays') }} as stays
    left join stay_starts
        on stays.dog_id = stay_starts.dog_id
        and stays.end_date = stay_starts.start_date
)
select trimmed.dog_id, trimmed.block, calendar.care_date
from trimmed
inner join {{ ref('stg_kennel_calendar') }} as calendar
    on calendar.care_date between trimmed.start_date and trimmed.end_date
