select regatta_id, entry_rank, crew, rating
from {{ ref('raw_regatta_crews') }}
