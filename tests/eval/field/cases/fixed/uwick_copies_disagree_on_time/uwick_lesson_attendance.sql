select
    md5(concat_ws('|', lesson_id, member_id, role)) as attendance_id,
    lesson_id,
    member_id,
    role,
    happened_at
from {{ ref('uwick_lesson_member_links') }}
group by lesson_id, member_id, role, happened_at
