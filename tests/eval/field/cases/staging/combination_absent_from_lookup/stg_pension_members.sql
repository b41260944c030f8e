select member_id, sex, age_band, entry_reason
from {{ ref('raw_pension_members') }}
