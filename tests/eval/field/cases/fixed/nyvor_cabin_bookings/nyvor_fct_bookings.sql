with paid as (
    select booking_id, sum(amount) as gross_revenue, sum(fee) as payment_fee
    from {{ ref('nyvor_payments') }}
    group by 1
),

joined as (
    select
        booking_id,
        guest_id,
        booked_on,
        gross_revenue,
        b.is_reviewed,
        stars,
        running_cost,
        b.is_cancelled,
        cancelled_on,
        reason,
        if(b.is_cancelled is true, running_cost, 0) as cost_saved,
        if(b.is_cancelled is true, gross_revenue, 0) as refund,
        payment_fee
    from {{ ref('nyvor_int_bookings') }} b
    left join paid using (booking_id)
)

select
    *,
    coalesce(gross_revenue, 0) - running_cost - coalesce(refund, 0) - coalesce(payment_fee, 0) + cost_saved as margin
from joined
