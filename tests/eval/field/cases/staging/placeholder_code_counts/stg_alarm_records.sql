select record_id, flat_id, recorded_on, code, code_label, code_group
from {{ ref('raw_alarm_records') }}
