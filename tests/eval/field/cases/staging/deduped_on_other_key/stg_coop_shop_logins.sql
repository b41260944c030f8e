select login_id, sso_id, email, last_seen_on
from {{ ref('raw_coop_shop_logins') }}
