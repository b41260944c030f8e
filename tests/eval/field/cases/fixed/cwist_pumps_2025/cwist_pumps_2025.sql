with registered as (
    select
        s.id as pump_id,
        s.voided as pump_voided,
        trim(s.answers ->> 'Label') as pump_name,
        s.answers ->> 'Class' as pump_class,
        coalesce(pl.plot, '') as plot,
        coalesce(pl.district, '') as district,
        case
            when lower(pl.province) like '%north%' then 'North Province'
            when lower(pl.province) like '%nort %' then 'North Province'
            else coalesce(pl.province, '')
        end as province,
        coalesce(pl.hamlet, '') as hamlet
    from {{ ref('cwist_subjects_2025') }} as s
    left join {{ ref('cwist_places_2025') }} as pl
        on s.place_id = pl.place_id
    where s.subject_type = 'Pump' and not s.voided
),

accepted as (
    select reg.*, rv.review_status as pump_review_status
    from registered as reg
    inner join {{ ref('cwist_reviews_2025') }} as rv
        on reg.pump_id = rv.entity_id
    where rv.entity_type = 'Subject' and rv.review_status = 'Approved'
)

select distinct on (pump_id) * from accepted order by pump_id desc
