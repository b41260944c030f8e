with ponds as (
    select survey_release, flown, xmin, ymin, xmax, ymax,
        row_number() over (order by xmin, ymin, xmax, ymax) as tmp_id
    from {{ ref('fywold_ponds') }}
),

joined as (
    select
        r.survey_release,
        r.flown,
        concat_ws(' ', r.xmin, r.ymin, r.xmax, r.ymax) as outline,
        z.parish_code,
        z.parish_name,
        z.parish_class,
        r.tmp_id,
        (case when r.xmax < z.xmax then r.xmax else z.xmax end - case when r.xmin > z.xmin then r.xmin else z.xmin end)
            * (case when r.ymax < z.ymax then r.ymax else z.ymax end - case when r.ymin > z.ymin then r.ymin else z.ymin end) as overlap
    from ponds as r
    left join {{ ref('fywold_parishes') }} as z
        on r.xmin < z.xmax and r.xmax > z.xmin
        and r.ymin < z.ymax and r.ymax > z.ymin
)

select
    any_value(survey_release) as survey_release,
    any_value(flown) as flown,
    any_value(outline) as outline,
    max_by(parish_code, overlap) as parish_code,
    max_by(parish_name, overlap) as parish_name,
    max_by(parish_class, overlap) as parish_class
from joined
group by tmp_id
