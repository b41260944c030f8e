{{ config(materialized='incremental', unique_key='version_id') }}

with source as (
    select *
    from {{ ref('zyndra_raw_rental_exports') }}
    {% if is_incremental() %}
    where exported_at > (select max(exported_at) from {{ this }})
    {% endif %}
),

deduplicated as (
    select *
    from source
    qualify row_number() over (partition by rental_id, updated_at order by exported_at desc) = 1
),

renamed as (
    select
        md5(concat_ws('-', rental_id, updated_at)) as version_id,
        rental_id,
        customer_id,
        locker_size,
        fee as monthly_fee,
        state,
        updated_at as valid_from,
        lead(updated_at) over (partition by rental_id order by updated_at) as valid_to,
        exported_at
    from deduplicated
)

select * from renamed
