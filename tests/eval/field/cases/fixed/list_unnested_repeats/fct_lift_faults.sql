select
    faults.fault_id, faults.reported_on, faults.symptom, faults.hours_down,
    split_part(faults.lift_codes, ';', 1) as lift_code
from {{ ref('stg_lift_fault_reports') }} as faults
