select
    cast(visit_id as varchar) as visit_id,
    cast(person_id as varchar) as person_id,
    cast(visit_date as date) as visit_date,
    cast(main_code_system as varchar) as main_code_system,
    cast(main_code as varchar) as main_code,
    cast(main_code_label as varchar) as main_code_label
from {{ ref('raw_physio_visit_feed') }}
