with source as (
    select * from {{ source('shop', 'customers') }}
),

renamed as (
    select
        id as customer_id,
        display_name,
        email,
        country,
        signed_up_on
    from source
)

select * from renamed
