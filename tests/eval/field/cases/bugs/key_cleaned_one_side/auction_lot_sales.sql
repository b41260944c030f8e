with per_docket as (
    select nullif(replace(docket, 'R', ''), '') as docket, count(*) as lots
    from {{ ref('stg_auction_sales') }}
    group by 1
)
select
    sales.lot_id, nullif(replace(sales.docket, 'R', ''), '') as docket_no,
    sales.sold_on, sales.price, per_docket.lots as lots_on_docket
from {{ ref('stg_auction_sales') }} as sales
left join per_docket on sales.docket = per_docket.docket
