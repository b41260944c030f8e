select
    record_id, flat_id, recorded_on, code, code_label,
    code_group = 'TESTED' and code != 4190 as is_completed,
    code_group = 'REFUSED' as is_refused
from {{ ref('stg_alarm_records') }}
where code_group in ('TESTED', 'REFUSED')
