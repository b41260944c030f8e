with ponds as (
    select survey_release, flown, xmin, ymin, xmax, ymax
    from {{ ref('fywold_ponds') }}
),

joined as (
    select
        r.survey_release,
        r.flown,
        concat_ws(' ', r.xmin, r.ymin, r.xmax, r.ymax) as outline,
        z.parish_code,
        z.parish_name,
        z.parish_class
    from ponds as r
    left join {{ ref('fywold_parishes') }} as z
        on r.xmin < z.xmax and r.xmax > z.xmin
        and r.ymin < z.ymax and r.ymax > z.ymin
)

select * from joined
