with already_used as (
    select course_code, max(design_id) as design_id from {{ ref('stg_diving_cards_issued') }} group by course_code
)
select awards.award_id, awards.course_code, awards.examiner,
    coalesce(designs.design_id, already_used.design_id) as design_id
from {{ ref('stg_diving_awards') }} as awards
left join {{ ref('stg_diving_card_designs') }} as designs
    on awards.course_code = designs.course_code and awards.examiner = designs.examiner
left join already_used on awards.course_code = already_used.course_code
