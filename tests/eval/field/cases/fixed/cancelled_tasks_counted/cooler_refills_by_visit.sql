with visits as (
    select cooler_id, visit_date, lag(visit_date) over (partition by cooler_id order by visit_date) as previous_visit_date
    from {{ ref('stg_cooler_visits') }}
)
select
    visits.cooler_id, visits.visit_date, visits.previous_visit_date, products.product_id, products.product_type,
    sum(refills.quantity) as quantity_loaded
from visits
left join {{ ref('stg_cooler_refills') }} as refills
    on visits.cooler_id = refills.cooler_id
    and visits.visit_date = cast(refills.refilled_at as date)
    and refills.task_status in ('DONE', 'APPROVED')
left join {{ ref('stg_cooler_products') }} as products on refills.product_id = products.product_id
group by 1, 2, 3, 4, 5
having products.product_type is not null or sum(refills.quantity) > 0
