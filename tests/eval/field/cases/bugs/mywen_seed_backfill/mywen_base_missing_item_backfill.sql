with no_item as (
    select item_title, line_id, pack_id, pack_name
    from {{ ref('mywen_order_lines') }}
    where item_id is null
),

-- lines that lack the pack id too
no_pack as (
    select item_title, line_id, pack_name
    from no_item
    where pack_id is null
    qualify row_number() over (partition by item_title, pack_name order by line_id) = 1
),

no_pack_filled as (
    select
        a.line_id,
        a.item_title,
        dense_rank() over (order by a.item_title) || '-' || a.item_title as item_id,
        a.pack_name,
        row_number() over (order by a.line_id, a.pack_name) || '-' || a.pack_name as pack_id,
        true as was_missing_pack_id
    from no_pack a
),

-- lines that still have a pack id
with_pack as (
    select item_title, line_id, pack_id, pack_name
    from no_item
    where pack_id is not null
    qualify row_number() over (partition by item_title, pack_name, pack_id order by line_id) = 1
),

with_pack_filled as (
    select
        a.line_id,
        a.item_title,
        dense_rank() over (order by a.item_title) || '-' || a.item_title as item_id,
        a.pack_name,
        cast(a.pack_id as varchar) as pack_id,
        false as was_missing_pack_id
    from with_pack a
)

select * from no_pack_filled
union
select * from with_pack_filled
