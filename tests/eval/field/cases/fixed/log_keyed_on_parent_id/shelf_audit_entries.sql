{{ config(materialized='incremental', unique_key='id') }}
select id, stock_id, quantity_change, reason, changed_at, stream_offset
from {{ ref('raw_shelf_audit_stream') }}
{% if is_incremental() %}
where changed_at >= (select max(changed_at) from {{ this }})
{% endif %}
qualify row_number() over (
    partition by id
    order by changed_at desc, stream_offset desc
) = 1
