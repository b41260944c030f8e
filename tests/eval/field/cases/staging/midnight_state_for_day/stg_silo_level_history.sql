select silo_id, tonnes, valid_from, valid_to
from {{ ref('raw_silo_level_history') }}
