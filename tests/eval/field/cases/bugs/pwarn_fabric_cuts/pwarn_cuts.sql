{{ config(materialized='incremental', unique_key='cut_id') }}

with base as (
    select *
    from {{ ref('pwarn_raw_cuts') }}
    {% if is_incremental() %}
    where loaded_at > (select max(loaded_at) from {{ this }})
    {% endif %}
),

final as (
    select
        base.cut_id,
        base.roll_id,
        base.position_in_roll,
        base.roll_finished_at,
        base.loaded_at,
        base.allowed_cm,
        cast(json_extract_string(base.receipt, '$.cumulativeCm') as integer) as used_cm,
        json_extract_string(base.receipt, '$.ok') = '1' as succeeded
    from base
)

select * from final
