select fault_id, reported_on, lift_codes, symptom, hours_down
from {{ ref('raw_lift_fault_reports') }}
