select person_id, needs_bp_check, needs_blood_test, needs_review
from {{ ref('raw_recall_flags') }}
