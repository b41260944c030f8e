select field_code, block_code, survey_year, soil, nearest_block
from {{ ref('raw_farm_fields') }}
