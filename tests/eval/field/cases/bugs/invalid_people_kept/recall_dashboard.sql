with people as (
    select
        flags.*, demographics.age_band, demographics.practice_code,
        coalesce(conditions.has_diabetes, false) as has_diabetes
    from {{ ref('stg_recall_flags') }} as flags
    left join {{ ref('stg_recall_demographics') }} as demographics on flags.person_id = demographics.person_id
    left join {{ ref('stg_recall_conditions') }} as conditions on flags.person_id = conditions.person_id
)
select person_id, age_band, practice_code, has_diabetes, indicator_id, indicator_flag
from people
unpivot (indicator_flag for indicator_id in (needs_bp_check, needs_blood_test, needs_review))
where indicator_flag
