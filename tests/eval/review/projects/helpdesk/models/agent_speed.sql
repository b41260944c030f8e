select agent_id, avg(hours_open) as mean_hours, rank() over (order by avg(hours_open)) as place
  from {{ ref('ticket_facts') }}
 group by agent_id
