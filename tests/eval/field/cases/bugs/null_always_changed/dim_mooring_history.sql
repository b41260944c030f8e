{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key=['mooring_code', 'valid_from']) }}
with changed as (
    select mooring_code, boat_name, basin, length_m, exported_on as valid_from, cast(null as date) as valid_to, true as is_current
    from {{ ref('stg_moorings') }} as incoming
    {% if is_incremental() %}
    where not exists (
        select 1 from {{ this }} as held
        where held.mooring_code = incoming.mooring_code
            and held.is_current
            and held.boat_name = incoming.boat_name
            and coalesce(held.basin, '') = coalesce(incoming.basin, '')
            and coalesce(held.length_m, -1) = coalesce(incoming.length_m, -1)
    )
    {% endif %}
)
select * from changed
{% if is_incremental() %}
union all
select held.mooring_code, held.boat_name, held.basin, held.length_m, held.valid_from, changed.valid_from, false
from {{ this }} as held
inner join changed on held.mooring_code = changed.mooring_code
where held.is_current and held.valid_from < changed.valid_from
{% endif %}
