with recorded as (
    select person_id, trim(language_code) as language_code, cast(recorded_on as date) as recorded_on
    from {{ ref('stg_patient_language_feed') }}
)
select recorded.person_id, recorded.language_code, names.language_name, recorded.recorded_on
from recorded
left join {{ ref('stg_patient_language_names') }} as names on recorded.language_code = names.language_code
