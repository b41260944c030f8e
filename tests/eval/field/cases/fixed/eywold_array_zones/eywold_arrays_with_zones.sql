with numbered as (
    select *, row_number() over (order by xmin, ymin, xmax, ymax) as tmp_id
    from {{ ref('eywold_solar_arrays') }}
),

joined as (
    select
        r.tmp_id,
        r.survey_release,
        r.flown,
        concat_ws(' ', r.xmin, r.ymin, r.xmax, r.ymax) as outline,
        z.zone_code,
        z.zone_name,
        z.zone_class,
        (case when r.xmax < z.xmax then r.xmax else z.xmax end - case when r.xmin > z.xmin then r.xmin else z.xmin end)
            * (case when r.ymax < z.ymax then r.ymax else z.ymax end - case when r.ymin > z.ymin then r.ymin else z.ymin end) as overlap
    from numbered as r
    left join {{ ref('eywold_zones') }} as z
        on r.xmin < z.xmax and r.xmax > z.xmin
        and r.ymin < z.ymax and r.ymax > z.ymin
),

-- an array on a border goes to the zone holding most of it
deduplicated as (
    select
        any_value(outline) as outline,
        max_by(survey_release, coalesce(overlap, 1)) as survey_release,
        max_by(flown, coalesce(overlap, 1)) as flown,
        max_by(zone_code, coalesce(overlap, 1)) as zone_code,
        max_by(zone_name, coalesce(overlap, 1)) as zone_name,
        max_by(zone_class, coalesce(overlap, 1)) as zone_class
    from joined
    group by tmp_id
)

select * from deduplicated
