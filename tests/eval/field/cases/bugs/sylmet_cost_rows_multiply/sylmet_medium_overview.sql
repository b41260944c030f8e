{{ config(materialized='view') }}

with prep as (
    select
        c.enrolment_id,
        c.medium,
        c.enrolled_at,
        sum(c.first_credit) as first_credit,
        sum(c.even_credit) as even_credit,
        coalesce(min(c.enrolment_value), 0) as enrolment_value,
        min(k.cost) as cost
    from {{ ref('sylmet_medium_credits') }} as c
    left join {{ ref('sylmet_medium_costs') }} as k
        on c.medium = k.medium
        and k.cost_at < c.enrolled_at
        and k.cost_at > c.enrolled_at - interval '90' day
    where c.enrolled_at >= timestamp '2024-03-01'
    group by 1, 2, 3
),

stacked as (
    {% for method in ['first', 'even'] %}
    select
        '{{ method }}' as credit_method,
        medium,
        count(distinct enrolment_id) as enrolments_touched,
        min(cost) as cost,
        sum({{ method }}_credit) as credited_value
    from prep
    group by 1, 2
    {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select *, round(credited_value / nullif(cost, 0), 3) as return_on_cost
from stacked
