with registered as (
    select
        s.id as grower_id,
        s.voided as grower_voided,
        trim(s.answers ->> 'Label') as grower_name,
        coalesce(pl.plot, '') as plot,
        coalesce(pl.district, '') as district,
        case
            when lower(pl.province) like '%north%' then 'North Province'
            when lower(pl.province) like '%nort %' then 'North Province'
            else coalesce(pl.province, '')
        end as province,
        pl.block,
        pl.hamlet,
        s.answers ->> 'Class' as grower_class
    from {{ ref('dyvel_subjects_2025') }} as s
    left join {{ ref('dyvel_places_2025') }} as pl
        on s.place_id = pl.place_id
    where s.subject_type = 'Grower' and not s.voided
),

accepted as (
    select reg.*, rv.review_status as grower_review_status
    from registered as reg
    inner join {{ ref('dyvel_reviews_2025') }} as rv
        on reg.grower_id = rv.entity_id and rv.entity_type = 'Subject'
    where rv.review_status = 'Approved'
)

select distinct on (grower_id) * from accepted order by grower_id desc
