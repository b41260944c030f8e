select fields.field_code, fields.survey_year, coalesce(fields.soil, neighbour.soil) as soil
from {{ ref('stg_farm_fields') }} as fields
left join (
    select * from {{ ref('stg_farm_fields') }}
    where soil is not null
        and right(field_code, 2) = '00'
) as neighbour
    on fields.nearest_block = neighbour.block_code
    and fields.survey_year = neighbour.survey_year
