{{ config(materialized='incremental') }}

select
    m.message_id,
    m.created_at,
    cast(p.part as varchar) as part,
    json_extract_string(p.part, '$.kind') as part_kind
from {{ ref('oyblen_messages') }} m,
    unnest(json_extract(m.attachments, '$.parts[*]')) as p(part)
where m.attachments is not null
    and json_extract_string(p.part, '$.kind') != 'envelope/1'
{% if is_incremental() %}
    and m.created_at >= (select max(created_at) - interval 10 day from {{ this }})
    and m.message_id not in (select message_id from {{ this }})
{% endif %}
