with joined as (
    select a.account_id, a.signed_up_on, m.membership_state, s.purchases, s.total_paid, s.days_since_purchase
    from {{ ref('bywold_accounts') }} as a
    left join {{ ref('bywold_memberships') }} as m on a.account_id = m.account_id
    left join {{ ref('bywold_spend') }} as s on a.account_id = s.account_id
)

select
    *,
    case
        when membership_state = 'Member' then 'member'
        when membership_state = 'Ex-member' and days_since_purchase <= 90 then 'customer'
        when membership_state = 'Ex-member' and (days_since_purchase > 90 or days_since_purchase is null) then 'lapsed customer'
        when membership_state is null and total_paid > 0 then 'customer'
        else 'prospect'
    end as crm_status
from joined
