select
    address_id, account_id, zone_code,
    cast(cast(start_date as varchar) as date) as start_date,
    cast(cast(end_date as varchar) as date) as end_date,
    row_valid_from, row_valid_to
from {{ ref('iycor_raw_addresses') }}
