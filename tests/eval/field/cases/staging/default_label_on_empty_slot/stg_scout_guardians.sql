select guardian_id, scout_id, relation, phone_1, phone_1_kind, phone_2, phone_2_kind
from {{ ref('raw_scout_guardians') }}
