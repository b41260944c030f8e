{{ config(materialized='view') }}

with typed as (
    select
        cast(log_id as bigint) as log_id,
        trim(route_code) as route_code,
        trim(login) as login,
        trim(stop_code) as stop_code,
        cast(logged_time as timestamp) as logged_time,
        trim(action_code) as action_code,
        outcome,
        trim(device) as device,
        trim(app_version) as app_version,
        cast(created_at as timestamp) as created_at,
        cast(updated_at as timestamp) as updated_at
    from {{ ref('uylen_raw_handheld_log') }}
),

numbered as (
    select
        *,
        row_number() over (
            partition by log_id
            order by updated_at desc, created_at desc
        ) as seq
    from typed
)

select * exclude (seq)
from numbered
where seq = 1
