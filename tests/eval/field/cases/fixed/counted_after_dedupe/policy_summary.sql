with numbered as (
    select
        *,
        row_number() over (partition by policy_no, term order by line_no) as position,
        count(*) over (partition by policy_no, term) as drivers
    from {{ ref('stg_policy_drivers') }}
),
leading_lines as (
    select * from numbered where position = 1
)
select
    policy_no, term, driver as main_driver,
    drivers as driver_count,
    drivers > 1 as has_several_drivers
from leading_lines
