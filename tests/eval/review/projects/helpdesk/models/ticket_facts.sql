select t.*, a.tier, t.hours_open > g.hours as is_late
  from {{ ref('clean_tickets') }} t
  join {{ ref('clean_accounts') }} a using (account_id)
  left join {{ ref('targets') }} g on g.tier = a.tier
