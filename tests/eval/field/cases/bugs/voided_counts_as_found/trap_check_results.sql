select
    trap_check_id,
    max(checked_on) as checked_on,
    max(case when finding is not null and finding != '' and finding_code != 10 then 1 else 0 end) as pest_found
from {{ ref('raw_trap_findings') }}
group by trap_check_id
