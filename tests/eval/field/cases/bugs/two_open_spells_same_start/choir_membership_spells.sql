with spells as (
    select
        placements.placement_id, placements.singer_id, placements.season, placements.choir_id,
        choirs.choir_name, singers.voice, placements.joined_on,
        coalesce(placements.left_on, make_date(placements.season + 1, 6, 30)) as left_on
    from {{ ref('stg_choir_placements') }} as placements
    inner join {{ ref('stg_choir_singers') }} as singers on placements.singer_id = singers.singer_id
    left join {{ ref('stg_choir_list') }} as choirs on placements.choir_id = choirs.choir_id
)
select
    *,
    row_number() over (partition by singer_id order by season desc, left_on desc, placement_id desc) as recency_rank
from spells
