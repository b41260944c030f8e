with invalid as (
    select row_id from {{ ref('raw_tenant_address_feed') }} where lived_to < lived_from
)
select row_id, person_id, area_code, lived_from, lived_to
from {{ ref('raw_tenant_address_feed') }}
where row_id not in (select row_id from invalid)
