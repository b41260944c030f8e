{{ config(materialized='incremental', unique_key=['stat_date', 'promo_id', 'promo_name']) }}

select * exclude (seq)
from (
    select
        stat_date,
        promo_id,
        promo_name,
        currency,
        views,
        taps,
        spend_micros,
        batch_epoch,
        row_number() over (partition by stat_date, promo_id order by batch_epoch desc) as seq
    from {{ ref('qwindle_raw_promo_stats') }}
    {% if is_incremental() %}
    where batch_epoch >= (select coalesce(max(batch_epoch) - 2592000, 0) from {{ this }})
    {% endif %}
) as loaded
where seq = 1
