{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key=['learner_id', 'day']) }}
with fresh as (
    select * from {{ ref('stg_piano_practice') }}
    {% if is_incremental() %}
    where practised_on >= (select max(day) from {{ this }})
    {% endif %}
),
learners as (
    select distinct learner_id from fresh
),
days as (
    select cast(unnest(generate_series(min(practised_on), max(practised_on), interval 1 day)) as date) as day
    from fresh
)
select
    learners.learner_id, days.day,
    coalesce(sum(practice.minutes) filter (where practice.practised_on = days.day), 0) as minutes,
    coalesce(sum(practice.minutes), 0) as minutes_7d
from learners
cross join days
left join {{ ref('stg_piano_practice') }} as practice
    on learners.learner_id = practice.learner_id
    and practice.practised_on between days.day - 6 and days.day
group by 1, 2
