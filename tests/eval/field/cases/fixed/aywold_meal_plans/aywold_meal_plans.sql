with versions as (
    select
        customer_id,
        plan_id,
        created_at,
        cadence,
        price,
        status,
        pickup_point,
        cast(timezone('Europe/Madrid', timezone('UTC', next_dispatch_at)) as date) as next_dispatch_on,
        cast(timezone('Europe/Madrid', timezone('UTC', next_delivery_at)) as date) as next_delivery_on,
        load_sequence,
        row_number() over (partition by plan_id order by load_sequence desc) as rn
    from {{ ref('aywold_raw_plans') }}
)

select * from versions where rn = 1
