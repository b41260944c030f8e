with shop as (
    select visit_date, channel, sum(visits) as visits, sum(bounces) as bounces
    from {{ ref('zwolt_shop_traffic') }}
    group by 1, 2
),

recipes as (
    select visit_date, channel, sum(recipe_views) as recipe_views
    from {{ ref('zwolt_recipe_traffic') }}
    group by 1, 2
),

classes as (
    select visit_date, channel, sum(class_page_views) as class_page_views
    from {{ ref('zwolt_class_traffic') }}
    group by 1, 2
),

joined as (
    select
        coalesce(shop.visit_date, recipes.visit_date) as visit_date,
        coalesce(shop.channel, recipes.channel) as channel,
        coalesce(visits, 0) as visits,
        coalesce(bounces, 0) as bounces,
        coalesce(recipe_views, 0) as recipe_views,
        coalesce(class_page_views, 0) as class_page_views
    from shop
    full join recipes using (visit_date, channel)
    full join classes using (visit_date, channel)
)

select
    md5(coalesce(cast(visit_date as varchar), '') || '-' || coalesce(channel, '')) as id,
    *
from joined
