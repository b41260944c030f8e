with ledger_lines as (
    select * from {{ ref('rwenna_ledger_lines') }}
),

stock_moves as (
    select
        entry_id,
        line_no,
        entry_date,
        entry_kind,
        depot_id,
        depot_name
        part_id,
        part_name,
        unit_cost,
        units,
        line_value,
        sum(units) over (partition by part_id, depot_id order by entry_date, entry_id, line_no) as units_on_hand,
        sum(line_value) over (partition by part_id, depot_id order by entry_date, entry_id, line_no) as value_on_hand
    from ledger_lines
    where moves_stock and not is_cancelled
)

select * from stock_moves
