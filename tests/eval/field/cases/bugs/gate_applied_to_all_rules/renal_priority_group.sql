with very_high_sugar as (select person_id from {{ ref('stg_renal_latest_results') }} where test_name = 'sugar' and result > 90),
low_filtration as (select person_id from {{ ref('stg_renal_latest_results') }} where test_name = 'filtration' and result < 20),
raised_sugar as (select person_id from {{ ref('stg_renal_latest_results') }} where test_name = 'sugar' and result > 75),
complications as (select distinct person_id from {{ ref('stg_renal_complications') }})
select
    register.person_id,
    very_high_sugar.person_id is not null as rule_1,
    low_filtration.person_id is not null as rule_2,
    raised_sugar.person_id is not null as rule_3_prerequisite,
    complications.person_id is not null as rule_4,
    case
        when not rule_3_prerequisite then 'Excluded'
        when rule_1 or rule_2 or rule_4 then 'Included'
        else 'Excluded'
    end as final_status
from {{ ref('stg_renal_register') }} as register
left join very_high_sugar on register.person_id = very_high_sugar.person_id
left join low_filtration on register.person_id = low_filtration.person_id
left join raised_sugar on register.person_id = raised_sugar.person_id
left join complications on register.person_id = complications.person_id
