with timber_scores as (
    select item as timber, score as timber_score from {{ ref('cywold_score_sheet') }} where aspect = 'timber'
),

finish_scores as (
    select item as finish, score as finish_score from {{ ref('cywold_score_sheet') }} where aspect = 'finish'
),

transport_scores as (
    select item as transport, score as transport_score from {{ ref('cywold_score_sheet') }} where aspect = 'transport'
),

scored as (
    select distinct l.*, timber_score, finish_score, transport_score
    from {{ ref('cywold_order_lines') }} as l
    left join timber_scores
        on trim(lower(timber_scores.timber)) like '%' || trim(lower(l.timber)) || '%'
    left join finish_scores
        on trim(lower(finish_scores.finish)) like '%' || trim(lower(l.finish)) || '%'
    left join transport_scores
        on trim(lower(transport_scores.transport)) like '%' || trim(lower(l.transport)) || '%'
),

per_order as (
    select
        order_id,
        channel,
        round(sum(kilos * timber_score) / nullif(sum(kilos), 0), 1) as avg_timber_score,
        round(sum(kilos * finish_score) / nullif(sum(kilos), 0), 1) as avg_finish_score,
        round(sum(kilos * transport_score) / nullif(sum(kilos), 0), 1) as avg_transport_score
    from scored
    group by 1, 2
)

select *, round(avg_timber_score + avg_finish_score + avg_transport_score, 1) as order_score
from per_order
