with source as (
    select * from {{ source('shop', 'orders') }}
),

renamed as (
    select
        id as order_id,
        customer_id,
        ordered_on,
        status,
        channel,
        coupon
    from source
    where not is_test
)

select * from renamed
