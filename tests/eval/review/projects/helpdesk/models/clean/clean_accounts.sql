select * exclude (newest)
  from (select *, row_number() over (partition by account_id order by valid_from desc) as newest
          from {{ ref('accounts') }}) as numbered
 where newest = 1
