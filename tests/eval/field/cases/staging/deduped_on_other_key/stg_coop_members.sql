select member_id, sso_id, full_name
from {{ ref('raw_coop_members') }}
