with attendees as (
    select * from {{ ref('uwick_diary_attendees') }}
),

links as (
    select
        md5(concat_ws('|', lesson_key, member_id, role, slot_start)) as link_id,
        md5(lesson_key) as lesson_id,
        member_id,
        role,
        'diary' as origin,
        slot_start as happened_at,
        loaded_at
    from attendees
    where member_id is not null
)

select *
from links
qualify row_number() over (partition by link_id order by loaded_at desc) = 1
