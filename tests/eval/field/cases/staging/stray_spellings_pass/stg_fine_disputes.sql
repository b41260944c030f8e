select dispute_id, year, old_code, outcome_text
from {{ ref('raw_fine_disputes') }}
