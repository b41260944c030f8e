select * exclude (pick)
from (
    select
        *,
        row_number() over (partition by survey_hash order by extracted_at desc) as pick
    from {{ ref('awlen_surveys_hashed') }}
)
where pick = 1
