with source_rows as (
    select form_id, intake, received_at, body
    from {{ ref('vwost_raw_forms') }}
),

with_attrs as (
    select
        *,
        (select json_extract_string(attr, '$.val')
         from (select unnest(json_extract(body, '$.attrs[*]')) as item) as attr
         where lower(json_extract_string(attr, '$.key')) = 'reference'
         limit 1) as reference_attr,
        (select json_extract_string(attr, '$.val')
         from (select unnest(json_extract(body, '$.attrs[*]')) as item) as attr
         where lower(json_extract_string(attr, '$.key')) = 'topic'
         limit 1) as topic_attr,
        (select json_extract_string(attr, '$.val')
         from (select unnest(json_extract(body, '$.attrs[*]')) as item) as attr
         where lower(json_extract_string(attr, '$.key')) = 'follows'
         limit 1) as follows_attr
    from source_rows
)

select
    form_id,
    intake,
    received_at,
    json_extract_string(body, '$.state') as state,
    reference_attr as reference,
    trim(topic_attr) as topic,
    follows_attr as follows_reference
from with_attrs
