with signals as (
    select signals.*, units.brand, units.charging_model
    from {{ ref('stg_dispenser_signals') }} as signals
    inner join {{ ref('stg_dispenser_units') }} as units on signals.unit_id = units.unit_id
),
top_ups as (
    select top_ups.*, units.brand, units.charging_model
    from {{ ref('stg_dispenser_top_ups') }} as top_ups
    inner join {{ ref('stg_dispenser_units') }} as units on top_ups.unit_id = units.unit_id
)
select unit_id, used_on, product_type, quantity, 'telemetry' as data_source
from signals
where not (brand = 'Aquo' and coalesce(charging_model, 'free') = 'free' and product_type = 'tea')
    and not (brand = 'Brio' and coalesce(charging_model, 'free') = 'free' and product_type in ('tea', 'pods'))
union all
select unit_id, used_on, product_type, quantity, 'top_up' as data_source
from top_ups
where (brand = 'Aquo' and coalesce(charging_model, 'free') = 'free' and product_type = 'tea')
    or (brand = 'Brio' and coalesce(charging_model, 'free') = 'free' and product_type in ('tea', 'pods'))
    or product_type = 'cups'
