select
    md5(concat(match_code, action, cast(sent_at as varchar), params)) as action_key,
    match_code, action, sent_at, params
from {{ ref('stg_arcade_actions') }}
