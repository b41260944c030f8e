with solo as (
    select student_id, tutor_id, 1 as step, sum(hours) as hours
    from {{ ref('stg_tutoring_hours') }}
    where lesson_kind = 'solo'
    group by 1, 2
),
others as (
    select student_id, tutor_id, 2 as step, sum(hours) as hours
    from {{ ref('stg_tutoring_hours') }}
    where lesson_kind = 'group'
        and student_id not in (select student_id from solo)
    group by 1, 2
)
select * from solo
union all
select * from others
