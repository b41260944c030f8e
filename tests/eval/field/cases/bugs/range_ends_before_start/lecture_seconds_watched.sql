with starts as (select * from {{ ref('stg_lecture_player_events') }} where verb = 'played'),
stops as (select * from {{ ref('stg_lecture_player_events') }} where verb in ('paused', 'finished', 'seeked')),
ranges as (
    select starts.viewer_id, starts.film_id, starts.position as from_second, stops.position as to_second
    from starts
    inner join stops on starts.viewer_id = stops.viewer_id and starts.film_id = stops.film_id
    where starts.emitted_at < stops.emitted_at
    qualify row_number() over (partition by starts.event_id order by stops.emitted_at) = 1
)
select viewer_id, film_id, sum(to_second - from_second) as seconds_watched
from ranges
group by 1, 2
