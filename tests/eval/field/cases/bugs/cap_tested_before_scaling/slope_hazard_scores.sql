with parts as (
    select survey_id, 0.6 * ln(gradient) as gradient_part, 0.4 * ln(rainfall) as rain_part, 0.9 * ln(looseness) as soil_part
    from {{ ref('raw_slope_surveys') }}
)
select
    survey_id,
    case
        when gradient_part + rain_part + soil_part > 50 then 50.0
        else round(gradient_part + rain_part + soil_part, 1) * 10
    end as hazard_score
from parts
