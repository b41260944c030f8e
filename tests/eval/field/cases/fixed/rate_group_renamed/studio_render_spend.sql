select jobs.ran_on, sum(jobs.node_hours) as node_hours,
    round(coalesce(sum(jobs.node_hours * prices.hourly_price), 0), 2) as spend
from {{ ref('stg_studio_render_jobs') }} as jobs
left join {{ ref('stg_studio_price_sheet') }} as prices
    on jobs.ran_on = prices.price_date
    and prices.product_group = 'RENDER_FARM'
    and prices.meter = 'render'
group by jobs.ran_on
