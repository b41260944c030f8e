with totals as (
    select
        saver_id,
        sum(case when event_kind = 'pay_in' then amount else 0 end) as paid_in,
        sum(case when event_kind = 'release' then amount else 0 end) as released,
        sum(case when event_kind = 'payout' then amount else 0 end) as paid_out
    from {{ ref('stg_savings_club_events') }}
    group by saver_id
)
select saver_id, paid_in, released, greatest(paid_out - released, 0) as interest_earned
from totals
