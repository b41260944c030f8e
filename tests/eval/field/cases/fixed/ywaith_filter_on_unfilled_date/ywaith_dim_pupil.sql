with current_enrolments as (
    select pupil_id, school_id, enrolled_on, is_current
    from {{ ref('ywaith_enrolments') }}
    qualify row_number() over (
        partition by pupil_id
        order by is_current desc, enrolled_on desc, enrolment_id desc
    ) = 1
),

current_addresses as (
    select distinct e.pupil_id, a.zone_code
    from {{ ref('ywaith_enrolments') }} as e
    inner join {{ ref('ywaith_stg_addresses') }} as a on e.record_id = a.record_id
    where a.sys_from_at is not null
    qualify row_number() over (
        partition by e.pupil_id
        order by case when a.sys_to_at is null then 0 else 1 end, a.sys_from_at desc, a.address_id desc
    ) = 1
)

select
    p.pupil_id,
    p.birth_year,
    ce.school_id,
    ce.enrolled_on,
    ce.is_current as is_enrolled,
    ca.zone_code
from {{ ref('ywaith_pupils') }} as p
inner join current_enrolments as ce on p.pupil_id = ce.pupil_id
left join current_addresses as ca on p.pupil_id = ca.pupil_id
