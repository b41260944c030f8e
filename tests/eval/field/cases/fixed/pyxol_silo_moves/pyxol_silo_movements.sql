{{ config(materialized='incremental', unique_key='event_id') }}

with events as (
    select * from {{ ref('pyxol_events') }}
    {% if is_incremental() %}
    where loaded_at > (select max(loaded_at) from {{ this }})
    {% endif %}
),

tickets as (
    select ticket_id, channel from {{ ref('pyxol_tickets') }}
    {% if is_incremental() %}
    where loaded_at > (select max(loaded_at) from {{ this }})
    {% endif %}
)

select
    events.event_id,
    events.ticket_id,
    events.happened_at,
    events.loaded_at,
    silos.silo_name,
    silos.grain,
    case events.event_name when 'Fill' then 'add' when 'Draw' then 'remove' end as action,
    events.kilograms / 1000.0 as tonnes
from events
join tickets on tickets.ticket_id = events.ticket_id
left join {{ ref('pyxol_silos') }} silos on silos.silo_id = events.silo_id
where tickets.channel = 'weighbridge'
    and events.event_name in ('Fill', 'Draw')
