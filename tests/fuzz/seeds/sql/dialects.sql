with recursive r (n) as (values (1) union all select n + 1 from r where n < 9)
select t.* except (a) replace (b + 1 as b), v:x.y[0]::int, transform(l, (x, i) -> x * i),
    case k when 1 then interval '1' day end, sum(a) filter (where b not in (1, 2)) over w,
    dateadd(day, 1, d), json_query(j, 'lax $' omit quotes), cast(s as array<struct<a int>>)
from t left join (u join r using (n)) on t.a like any ('x%') and t.b is not true
    lateral view outer explode(l) e as item, t.items as i, unnest(l) with ordinality as o (p, q),
    s pivot (sum(c) for m in ('a' as a)) tablesample (10 percent)
group by rollup (1, (a, b)) qualify rank() over (w rows 2 preceding) = 1
window w as (partition by a order by b desc nulls last)
order by 1 limit (select 1)
