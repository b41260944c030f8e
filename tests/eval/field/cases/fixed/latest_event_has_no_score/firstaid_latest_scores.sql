with ranked as (
    select
        course_id, learner_id, score as course_score, emitted_at,
        row_number() over (partition by course_id, learner_id order by emitted_at desc) as recency
    from {{ ref('stg_firstaid_score_events') }}
    where object_kind = 'course'
        and not (verb = 'passed' and score = 0)
)
select course_id, learner_id, course_score, emitted_at
from ranked
where recency = 1
