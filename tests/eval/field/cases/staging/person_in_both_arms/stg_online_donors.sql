select donor_id, full_name, town
from {{ ref('raw_online_donors') }}
