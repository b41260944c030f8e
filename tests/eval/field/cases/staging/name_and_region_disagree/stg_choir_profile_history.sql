select singer_id, valid_from, valid_to, branch, branch_region
from {{ ref('raw_choir_profile_history') }}
