with figures as (
    select * from {{ ref('rylock_guide_days') }}
),

details as (
    select * from {{ ref('rylock_guide_details') }}
),

joined as (
    select figures.*, details.title, details.section, details.published_on
    from figures
    left join details using (guide_id)
)

select
    md5(concat_ws('-', view_date, guide_id, referrer)) as id,
    *
from joined
where title is not null
