select district, edition_year, drought_score
from {{ ref('raw_district_drought_scores') }}
