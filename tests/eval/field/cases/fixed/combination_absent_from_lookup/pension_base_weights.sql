select members.member_id, weights.model_version, members.sex, members.age_band, members.entry_reason, weights.weight
from {{ ref('stg_pension_members') }} as members
inner join {{ ref('stg_pension_risk_weights') }} as weights
    on members.sex = weights.sex
    and members.age_band = weights.age_band
    and case when members.age_band in ('65-74', '75+') then 'age' else members.entry_reason end = weights.entry_reason
