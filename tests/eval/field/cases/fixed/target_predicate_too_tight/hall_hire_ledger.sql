{{ config(
    materialized='incremental',
    incremental_strategy='delete+insert',
    unique_key='entry_id'
) }}
select
    entry_id, hire_id, entry_kind, posted_at, amount,
    bool_or(entry_kind = 'balance') over (partition by hire_id) as hire_is_settled
from {{ ref('stg_hall_hire_entries') }}
{% if is_incremental() %}
where hire_id in (
    select hire_id from {{ ref('stg_hall_hire_entries') }}
    where posted_at >= '{{ var("window_start", "2025-03-13") }}'
)
{% endif %}
