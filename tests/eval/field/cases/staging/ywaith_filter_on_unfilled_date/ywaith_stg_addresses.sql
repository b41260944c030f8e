select
    address_id,
    record_id,
    zone_code,
    cast(cast(from_date as varchar) as date) as from_date,
    cast(cast(to_date as varchar) as date) as to_date,
    sys_from_at,
    sys_to_at
from {{ ref('ywaith_raw_addresses') }}
