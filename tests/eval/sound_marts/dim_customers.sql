with customers as (

    select
        customer_id,
        email,
        country_code,
        signed_up_on
    from {{ ref('stg_customers') }}

),

history as (

    select
        customer_id,
        min(ordered_on) as first_ordered_on,
        max(ordered_on) as last_ordered_on
    from {{ ref('stg_orders') }}
    group by 1

)

select
    customers.customer_id,
    customers.email,
    customers.country_code,
    customers.signed_up_on,
    history.first_ordered_on,
    history.last_ordered_on
from customers
left join history on history.customer_id = customers.customer_id
