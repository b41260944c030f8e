-- How many users on each plan have yet to hear X.
select u.plan, count(*) as users, count(n.user_id) as yet_to_hear
from {{ ref('users') }} u
left join {{ ref('never_played_x') }} n on n.user_id = u.user_id
group by u.plan
