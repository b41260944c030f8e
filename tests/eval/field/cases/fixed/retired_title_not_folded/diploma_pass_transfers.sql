with passes as (
    select
        learner_id, bought_on,
        case
            when programme_title like 'Horticulture (General)%' then 'Horticulture (General)'
            when programme_title like 'Horticulture (Orchards)%' then 'Horticulture (Orchards)'
            else programme_title
        end as programme_title
    from {{ ref('stg_diploma_passes') }}
),
latest as (
    select * from passes
    qualify row_number() over (partition by learner_id, programme_title order by bought_on desc) = 1
)
select latest.learner_id, latest.programme_title, programmes.programme_id, latest.bought_on
from latest
left join {{ ref('stg_diploma_programmes') }} as programmes on latest.programme_title = programmes.title
