with days as (
    select cast(day_start as date) as sample_date
    from generate_series(date '2025-03-01', date '2025-03-12', interval 1 day) as spine (day_start)
),
expected as (
    select versions.meter_id, versions.placement, days.sample_date
    from days
    left join {{ ref('stg_parking_meter_versions') }} as versions
        on days.sample_date >= versions.valid_from and days.sample_date < coalesce(versions.valid_to, date '2025-03-13')
)
select
    expected.*, samples.samples,
    case when samples.samples is null then 'Down' when samples.samples < 170 then 'Too few samples' else 'Good' end as status
from expected
left join {{ ref('stg_parking_meter_samples') }} as samples
    on expected.meter_id = samples.meter_id and expected.sample_date = samples.sample_date
