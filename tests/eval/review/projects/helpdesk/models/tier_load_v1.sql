select tier
{%- for priority in var('priorities') %}
     , count(*) filter (where priority = '{{ priority }}') as {{ priority }}_tickets
{%- endfor %}
  from {{ ref('ticket_facts') }}
 group by all
