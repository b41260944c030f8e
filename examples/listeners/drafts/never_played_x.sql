-- Runs, and is wrong: it finds who played something else, not who never played X.
select distinct u.user_id, u.plan
from {{ ref('users') }} u
left join {{ ref('plays') }} p on p.user_id = u.user_id
where p.artist != 'X' or p.artist is null
