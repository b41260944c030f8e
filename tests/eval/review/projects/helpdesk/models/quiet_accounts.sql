select a.account_id, a.seats
  from {{ ref('clean_accounts') }} a
 where not exists (select 1 from {{ ref('clean_tickets') }} t where t.account_id = a.account_id)
