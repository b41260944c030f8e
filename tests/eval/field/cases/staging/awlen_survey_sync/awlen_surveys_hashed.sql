select
    md5(concat_ws('-', id, kind, status, created_at, sent_at, invites_sent, responses)) as survey_hash,
    src.*
from {{ ref('awlen_raw_surveys') }} as src
