{% set click_parameter = "clickid" %}
select
    call_id as page_view_id, visitor_id, called_at, url,
    split_part(split_part(url, '//', 2), '/', 1) as host,
    campaign_source as utm_source,
    nullif(split_part(split_part(url, '{{ click_parameter }}=', 2), '&', 1), '') as click_id
from {{ ref('stg_surfshop_page_calls') }}
