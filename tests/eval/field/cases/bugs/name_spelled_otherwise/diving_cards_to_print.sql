select awards.award_id, awards.course_code, awards.examiner,
    designs.design_id
from {{ ref('stg_diving_awards') }} as awards
left join {{ ref('stg_diving_card_designs') }} as designs
    on awards.course_code = designs.course_code and awards.examiner = designs.examiner
