select
    faults.fault_id, faults.reported_on, faults.symptom, faults.hours_down,
    lifts.lift_code
from {{ ref('stg_lift_fault_reports') }} as faults,
    unnest(string_split(faults.lift_codes, ';')) as lifts (lift_code)
