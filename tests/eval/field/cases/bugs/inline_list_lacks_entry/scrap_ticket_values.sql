with quote_names (metal_code, quote_name) as (
    values
        ('CU', 'copper'),
        ('AL', 'aluminium'),
        ('FE', 'steel')
)
select
    tickets.ticket_id, tickets.weighed_on, tickets.metal_code, tickets.kilos,
    round(tickets.kilos * quotes.price_per_kilo, 2) as ticket_value
from {{ ref('stg_scrap_weigh_ins') }} as tickets
left join quote_names on tickets.metal_code = quote_names.metal_code
left join {{ ref('stg_scrap_market_quotes') }} as quotes
    on quote_names.quote_name = quotes.quote_name and tickets.weighed_on = quotes.quoted_on
