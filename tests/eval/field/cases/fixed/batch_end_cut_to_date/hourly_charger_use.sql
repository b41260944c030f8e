{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key=['use_hour', 'charger_id']) }}
{% set run_from = var('run_from', '2025-03-05 12:00:00') %}
{% set run_to = var('run_to', '2025-03-05 13:00:00') %}
select date_trunc('hour', ended_at) as use_hour, charger_id, count(*) as sessions, sum(kwh) as kwh
from {{ ref('stg_charger_sessions') }}
where ended_at < cast(timestamp '{{ run_to }}' as date) + interval 1 day
{% if is_incremental() %}
    and ended_at >= cast(timestamp '{{ run_from }}' as date) - interval 1 day
{% endif %}
group by 1, 2
