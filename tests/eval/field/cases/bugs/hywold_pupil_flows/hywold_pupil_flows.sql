{{ config(materialized='view') }}

select
    row_no,
    case when home_name like 'Metro%' then 'T100' else home_code end as town_code,
    2023 as year,
    case when school_name like 'Metro%' then 'Metro' else school_name end as place_of_study,
    pupils as pupil_flow
from {{ ref('hywold_raw_flows') }}
