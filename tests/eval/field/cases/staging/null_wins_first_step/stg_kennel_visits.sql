select visit_id, pet_id, vet_id, visit_kind, fee
from {{ ref('raw_kennel_visits') }}
