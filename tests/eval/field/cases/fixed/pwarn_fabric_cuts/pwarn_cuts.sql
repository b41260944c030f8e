{{ config(materialized='incremental', unique_key='cut_id') }}

with base as (
    select *
    from {{ ref('pwarn_raw_cuts') }}
    {% if is_incremental() %}
    where loaded_at > (select max(loaded_at) from {{ this }})
    {% endif %}
),

lengths as (
    select
        roll_id,
        position_in_roll,
        cast(json_extract_string(receipt, '$.cumulativeCm') as integer) as so_far,
        so_far - coalesce(lag(so_far) over (partition by roll_id order by position_in_roll), 0) as used_cm
    from base
),

final as (
    select
        base.cut_id,
        base.roll_id,
        base.position_in_roll,
        base.roll_finished_at,
        base.loaded_at,
        base.allowed_cm,
        lengths.used_cm,
        json_extract_string(base.receipt, '$.ok') = '1' as succeeded
    from base
    inner join lengths
        on base.roll_id = lengths.roll_id
        and base.position_in_roll = lengths.position_in_roll
)

select * from final
