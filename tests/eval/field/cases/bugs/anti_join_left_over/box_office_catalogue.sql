select concerts.concert_code as item_code, 'concert' as item_type, concerts.title, prices.price, prices.is_active
from {{ ref('stg_box_office_prices') }} as prices
inner join {{ ref('stg_concerts') }} as concerts on prices.concert_code = concerts.concert_code
union all
select series.series_code, 'series', series.title, null, prices.is_active
from {{ ref('stg_concert_series') }} as series
left join {{ ref('stg_box_office_prices') }} as prices on series.series_code = prices.series_code
where prices.series_code is null
