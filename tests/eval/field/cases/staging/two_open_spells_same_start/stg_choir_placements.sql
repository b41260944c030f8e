select placement_id, singer_id, season, choir_id, joined_on, left_on
from {{ ref('raw_choir_placements') }}
