select
    brigade_code, report_year,
    nullif(trim(brigade), '') as brigade_name,
    cast(crew_count as integer) as crew_count,
    cast(duty_hours as integer) as duty_hours
from {{ ref('raw_brigade_returns') }}
