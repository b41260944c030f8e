select
    countries.country_name,
    countries.region,
    count(*) as customers
from {{ ref('stg_customers') }} as customers
inner join {{ ref('dim_countries') }} as countries
    on countries.country_code = customers.country_code
group by 1, 2
