{{ config(materialized='incremental', unique_key='visit_id') }}
with visits as (
    select * from {{ ref('stg_recipe_site_visits') }}
    {% if is_incremental() %}
    where started_at > (select max(started_at) - interval 3 hour from {{ this }})
    {% endif %}
)
{% if is_incremental() %}
, earlier as (
    select visitor_id, count(*) as visits_before
    from {{ this }}
    where started_at <= (select max(started_at) - interval 3 hour from {{ this }})
    group by 1
)
{% endif %}
select
    visits.*,
    row_number() over (partition by visits.visitor_id order by visits.started_at)
        {% if is_incremental() %} + coalesce(earlier.visits_before, 0) {% endif %} as visit_number
from visits
{% if is_incremental() %}
left join earlier on visits.visitor_id = earlier.visitor_id
{% endif %}
