select "TicketId" as ticket_id
     , "AccountId" as account_id
     , "AgentId" as agent_id
     , "Priority" as priority
     , "OpenedAt" as opened_at
     , {{ hours_between('"OpenedAt"', '"ClosedAt"') }} as hours_open
     , '{{ run_started_at }}' as built_at
  from {{ ref('tickets') }}
 where not "Spam"
