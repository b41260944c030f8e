with coded as (
    select observations.person_id, observations.observed_on, code_sets.code_set
    from {{ ref('stg_eye_observations') }} as observations
    inner join {{ ref('stg_eye_code_sets') }} as code_sets on observations.code = code_sets.code
    where code_sets.code_set in ('EYE_DECLINED', 'EYE_RISK')
        and observations.observed_on is not null
)
select
    person_id, observed_on,
    bool_or(code_set = 'EYE_DECLINED') as was_declined,
    bool_or(code_set = 'EYE_RISK') as was_examined
from coded
group by 1, 2
