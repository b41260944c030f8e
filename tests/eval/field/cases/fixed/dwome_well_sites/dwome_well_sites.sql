with unpacked as (
    select
        id as site_id,
        name as well,
        properties ->> 'Planned depth' as planned_depth,
        properties ->> 'Operator' as operator,
        up ->> 'Name' as village,
        up -> 'Up' ->> 'Name' as municipality,
        up -> 'Up' -> 'Up' ->> 'Name' as county,
        up -> 'Up' -> 'Up' -> 'Up' ->> 'Name' as province
    from {{ ref('dwome_raw_places') }}
    where name not like '%(retired)'
)

select site_id, well, planned_depth, operator, village, municipality, county, province
from unpacked
where planned_depth is not null
