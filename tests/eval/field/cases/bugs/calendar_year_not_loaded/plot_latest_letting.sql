with plots as (
    select distinct plot_no
    from {{ ref('stg_allotment_roll') }}
    where is_live = 'Y'
        and season = year(current_date)
),
latest as (
    select plot_no, let_on, rent
    from {{ ref('stg_allotment_lettings') }}
    qualify row_number() over (partition by plot_no order by let_on desc) = 1
)
select plots.plot_no, latest.let_on, latest.rent
from plots
left join latest on plots.plot_no = latest.plot_no
