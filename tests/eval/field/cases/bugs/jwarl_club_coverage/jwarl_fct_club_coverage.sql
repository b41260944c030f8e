-- One row for each club and season.
with club_squads as (
    select cs.club_id, cs.season, s.squad_id, s.has_coach
    from {{ ref('jwarl_club_seasons') }} cs
    join {{ ref('jwarl_age_groups') }} g on cs.club_season_id = g.club_season_id and g.is_removed = false
    join {{ ref('jwarl_squads') }} s on g.age_group_id = s.age_group_id and s.is_removed = false
    where cs.is_removed = false
),

club_groups as (
    select cs.club_id, cs.season, g.age_group_id
    from {{ ref('jwarl_age_groups') }} g
    join {{ ref('jwarl_club_seasons') }} cs on g.club_season_id = cs.club_season_id
    where g.is_removed = false
),

enrolled as (
    select cg.club_id, cg.season, count(distinct e.player_id) as players_enrolled
    from club_groups cg
    join {{ ref('jwarl_enrolments') }} e on cg.age_group_id = e.age_group_id and e.is_removed = false
    join {{ ref('jwarl_players') }} p on e.player_id = p.player_id and p.is_active and not p.is_removed
    group by 1, 2
),

squad_figures as (
    select
        club_id, season,
        count(distinct squad_id) as squads,
        count(distinct squad_id) filter (where not has_coach) as squads_without_coach
    from club_squads
    group by 1, 2
),

all_club_seasons as (
    select club_id, season from club_squads
    union
    select club_id, season from club_groups
)

select a.club_id, a.season, sf.squads, sf.squads_without_coach, e.players_enrolled
from all_club_seasons a
left join squad_figures sf on a.club_id = sf.club_id and a.season = sf.season
left join enrolled e on a.club_id = e.club_id and a.season = e.season
