select user_id, plan
from {{ ref('users') }}
where user_id not in (select user_id from {{ ref('plays') }} where artist = 'X')
