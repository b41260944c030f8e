with contents as (
    select
        crate_id,
        list(distinct handling_class) as classes
    from {{ ref('stg_freight_crate_items') }}
    group by crate_id
)
select crates.crate_id, crates.declared_class, array_to_string(list_sort(contents.classes), ', ') as item_classes
from {{ ref('stg_freight_crates') }} as crates
inner join contents on crates.crate_id = contents.crate_id
where not (crates.declared_class = any(contents.classes))
