with latest_price as (
    select book_id, storefront,
        arg_max(json_extract_string(offers, '$[0].offer.amount'), checked_on) as price
    from {{ ref('hyssop_price_checks') }}
    where buyer_type = 'trade' and offers != '[]'
    group by 1, 2
),

priced as (
    select
        o.order_id,
        l.line_id,
        case
            when o.status in ('Unpaid') and l.amount = 0 and o.is_replacement = false
                then cast(p.price as decimal(10, 2)) * l.quantity
            else l.amount
        end as amount
    from {{ ref('hyssop_orders') }} as o
    left join {{ ref('hyssop_stg_lines') }} as l
        on o.order_id = l.order_id
    left join latest_price as p
        on l.book_id = p.book_id and l.storefront = p.storefront
)

select * from priced
