select measure_id, horse_id, measured_on, age_at_measure, kind, amount
from {{ ref('raw_horse_measures') }}
