with numbered as (
    select
        *,
        row_number() over (partition by policy_no, term order by line_no) as position
    from {{ ref('stg_policy_drivers') }}
),
leading_lines as (
    select * from numbered where position = 1
)
select
    policy_no, term, driver as main_driver,
    count(policy_no) over (partition by policy_no, term) as driver_count,
    count(policy_no) over (partition by policy_no, term) > 1 as has_several_drivers
from leading_lines
