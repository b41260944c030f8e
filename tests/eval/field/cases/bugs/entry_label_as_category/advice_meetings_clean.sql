select
    meeting_id, client_id, held_at, mode_text,
    case
        when mode_text = 'In branch' then 'In person'
        when mode_text = 'Phone call' then 'Phone'
        when mode_text = 'Video link' then 'Video'
        when mode_text = 'Not a meeting' then 'Not a meeting'
        else 'Unknown'
    end as meeting_mode
from {{ ref('stg_advice_meetings') }}
