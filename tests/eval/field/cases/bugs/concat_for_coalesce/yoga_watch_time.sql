with courses as (
    select studio, course_id, count(*) as videos, sum(seconds) as course_seconds
    from {{ ref('stg_yoga_class_videos') }}
    group by 1, 2
)
select
    concat(courses.studio, ranges.studio) as studio,
    concat(courses.course_id, ranges.course_id) as course_id,
    ranges.member_id, courses.videos, courses.course_seconds,
    sum(ranges.to_second - ranges.from_second) as seconds_watched
from courses
full join {{ ref('stg_yoga_watch_ranges') }} as ranges
    on courses.studio = ranges.studio and courses.course_id = ranges.course_id
group by 1, 2, 3, 4, 5
