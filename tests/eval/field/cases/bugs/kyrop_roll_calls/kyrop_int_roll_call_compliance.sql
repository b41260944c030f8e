{{ config(materialized='incremental', unique_key=['compliance_key']) }}

with base as (
    select
        sc.coach_session_id,
        s.session_id,
        s.session_date,
        sc.coach_code,
        p.department_id,
        p.programme_id,
        count(distinct t.roster_member_id) as members_ticked,
        count(distinct rm.roster_member_id) as members_expected
    from {{ ref('kyrop_session_coaches') }} sc
    inner join {{ ref('kyrop_sessions') }} s on sc.session_id = s.session_id
    left join {{ ref('kyrop_roster_members') }} rm on s.roster_id = rm.roster_id
    left join {{ ref('kyrop_ticks') }} t
        on t.session_id = s.session_id
        and t.roster_member_id = rm.roster_member_id
        and t.ticked_on = s.session_date
    left join {{ ref('kyrop_signups') }} su on rm.signup_id = su.signup_id
    left join {{ ref('kyrop_programmes') }} p on su.programme_id = p.programme_id
    group by 1, 2, 3, 4, 5, 6
)

select
    cast(coach_session_id as varchar) as compliance_key,
    coach_session_id,
    session_id,
    session_date,
    coach_code,
    department_id,
    programme_id,
    members_ticked,
    members_expected,
    round(members_ticked * 100.0 / nullif(members_expected, 0), 2) as pct_ticked
from base
