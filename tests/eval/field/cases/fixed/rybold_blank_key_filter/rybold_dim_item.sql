select
    * exclude (version_id, valid_from, valid_to),
    cast(valid_from as date) as starts_on,
    case when valid_to is null then date '9999-12-31' else cast(valid_to as date) end as ends_on,
    case when valid_to is null then 'Current' else 'Superseded' end as state
from {{ ref('rybold_item_history') }}
where not (listing_id = '' and stock_code = '')
