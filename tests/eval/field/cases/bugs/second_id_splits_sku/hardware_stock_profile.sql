with contents as (
    select date '2025-03-20' as logged_date, items.sku, items.stock_item_id, bins.stock_state, bins.quantity
    from {{ ref('stg_hardware_bin_contents') }} as bins
    left join {{ ref('stg_hardware_stock_items') }} as items on bins.stock_item_id = items.stock_item_id
)
select
    logged_date, sku, stock_item_id,
    sum(quantity) as on_hand,
    sum(case when stock_state = 'allocated' then quantity else 0 end) as allocated,
    sum(case when stock_state = 'available' then quantity else 0 end) as available,
    sum(case when stock_state = 'damaged' then quantity else 0 end) as damaged
from contents
group by 1, 2, 3
