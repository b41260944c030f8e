with lessons as (
    select pupil_id, min(lesson_on) as first_lesson_on, count(*) as lessons
    from {{ ref('stg_driving_lessons') }}
    group by pupil_id
)
select
    pupils.pupil_id, pupils.full_name, lessons.lessons, lessons.first_lesson_on, pupils.passed_on,
    date_diff('day', pupils.passed_on, lessons.first_lesson_on) as days_to_pass
from {{ ref('stg_driving_pupils') }} as pupils
left join lessons on pupils.pupil_id = lessons.pupil_id
