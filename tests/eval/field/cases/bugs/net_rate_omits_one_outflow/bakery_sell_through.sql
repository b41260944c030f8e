with weekly as (
    select
        moves.cabinet_id, moves.week_start,
        sum(case when move_kind = 'load' then quantity else 0 end) as loaded,
        sum(case when move_kind = 'removal' then quantity else 0 end) as removed,
        sum(case when move_kind = 'unsold' then quantity else 0 end) as unsold,
        sum(case when move_kind = 'sale' then quantity else 0 end) as sold
    from {{ ref('stg_bakery_cabinet_moves') }} as moves
    inner join {{ ref('stg_bakery_cabinets') }} as cabinets on moves.cabinet_id = cabinets.cabinet_id
    where cabinets.has_card_reader
    group by 1, 2
),
rolling as (
    select
        *,
        sum(loaded) over four_weeks as loaded_4w, sum(removed) over four_weeks as removed_4w,
        sum(unsold) over four_weeks as unsold_4w, sum(sold) over four_weeks as sold_4w
    from weekly
    window four_weeks as (partition by cabinet_id order by week_start range between interval 21 days preceding and current row)
)
select
    *,
    round(sold_4w / nullif(loaded_4w, 0), 3) as sell_through_4w,
    round(sold_4w / nullif(greatest(loaded_4w - removed_4w, 0), 0), 3) as net_sell_through_4w
from rolling
