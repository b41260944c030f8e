with movements as (
    select deliveries.pub_id, kinds.beer, deliveries.kegs
    from {{ ref('stg_keg_deliveries') }} as deliveries
    inner join {{ ref('stg_keg_types') }} as kinds on kinds.tag_code = deliveries.tag_code
    union all
    select swaps.from_pub_id, kinds.beer, -swaps.kegs
    from {{ ref('stg_keg_swaps') }} as swaps
    inner join {{ ref('stg_keg_types') }} as kinds on kinds.tag_code = lower(swaps.scanned_tag)
    union all
    select swaps.to_pub_id, kinds.beer, swaps.kegs
    from {{ ref('stg_keg_swaps') }} as swaps
    inner join {{ ref('stg_keg_types') }} as kinds on kinds.tag_code = lower(swaps.scanned_tag)
)
select pub_id, beer, sum(kegs) as kegs
from movements
group by pub_id, beer
