select
    version_id,
    item_key,
    channel,
    coalesce(listing_id, '') as listing_id,
    coalesce(stock_code, '') as stock_code,
    title,
    valid_from,
    valid_to
from {{ ref('rybold_raw_item_versions') }}
