{% set report_date = "cast('" ~ var('hwent_report_date', '2024-03-15') ~ "' as date)" %}

with active as (
    select * from {{ ref('hwent_subscriptions') }} where status = 'Active'
),

active_counts as (
    select customer_id, count(distinct subscription_id) as active_subscriptions
    from active
    group by 1
),

upcoming as (
    select
        customer_id,
        min(case when next_packing_on > {{ report_date }} then next_packing_on end) as next_packing_on,
        min(case when next_delivery_on > {{ report_date }} then next_delivery_on end) as next_delivery_on
    from active
    group by 1
)

select
    customers.customer_id,
    customers.joined_on,
    coalesce(active_counts.active_subscriptions, 0) as active_subscriptions,
    upcoming.next_packing_on,
    upcoming.next_delivery_on
from {{ ref('hwent_customers') }} as customers
left join active_counts on customers.customer_id = active_counts.customer_id
left join upcoming on customers.customer_id = upcoming.customer_id
