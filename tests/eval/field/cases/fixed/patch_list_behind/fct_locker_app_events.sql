select
    event_id, event_name, happened_at,
    case
        when build = '3.2.1-dev+a41f' then '3.2.0'
        when build = '3.4.1-dev+9c07' then '3.4.0'
        else build
    end as app_release
from {{ ref('stg_locker_app_events') }}
