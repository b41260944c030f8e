with a as (select * exclude (z), x::int y from t), b(n) as (values (1))
select distinct a.x, count(distinct y) filter (where y between 1 and 2) as "n",
    row_number() over w, case when x not in (select n from b) then 'a' end
from a left join b using (n), (select 1 union all select 2) c
where not exists (select 1 from u where u.x = a.x) group by 1
window w as (partition by x order by y desc) qualify rank() over () = 1 order by 2 limit 3
