with survey as (
    select
        year, trade_code, trade, area_code, area_name, catchment_code, catchment,
        case when vacancies = '*' then 1 else cast(vacancies as integer) end as vacancies
    from {{ ref('awold_vacancy_survey') }}
),

per_catchment as (
    select year, trade_code, trade, catchment_code, catchment, sum(vacancies) as vacancies
    from survey
    group by 1, 2, 3, 4, 5
),

areas as (
    select distinct area_code, area_name from survey
),

towns as (
    select lpad(area, 2, '0') as area, town_code, catchment_code
    from {{ ref('awold_catchment_towns') }}
)

select
    c.year, c.trade_code, c.trade,
    areas.area_code, areas.area_name,
    towns.town_code,
    c.catchment_code, c.catchment, c.vacancies
from towns
left join per_catchment as c on towns.catchment_code = c.catchment_code
left join areas on towns.area = areas.area_code
