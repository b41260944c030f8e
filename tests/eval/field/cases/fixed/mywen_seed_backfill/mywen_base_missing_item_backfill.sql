with no_item as (
    select item_title, line_id, pack_id, pack_name
    from {{ ref('mywen_order_lines') }}
    where item_id is null
),

first_lines as (
    select item_title, line_id
    from no_item
    qualify row_number() over (partition by item_title order by line_id) = 1
),

item_ids as (
    select item_title, row_number() over (order by line_id) || '-' || item_title as item_id
    from first_lines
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
        b.item_id,
        a.pack_name,
        row_number() over (order by a.line_id, a.pack_name) || '-' || a.pack_name as pack_id,
        true as was_missing_pack_id
    from no_pack a
    inner join item_ids b on a.item_title = b.item_title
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
        b.item_id,
        a.pack_name,
        cast(a.pack_id as varchar) as pack_id,
        false as was_missing_pack_id
    from with_pack a
    inner join item_ids b on a.item_title = b.item_title
)

select * from no_pack_filled
union
select * from with_pack_filled
