with days as (
    select cast(day_start as date) as goal_date
    from generate_series(date '2023-01-01', date '2024-12-31', interval 1 day) as spine (day_start)
)
select
    days.goal_date, goals.shop,
    round(goals.sales_goal / day(last_day(days.goal_date)), 2) as sales_goal,
    round(goals.margin_goal / day(last_day(days.goal_date)), 2) as margin_goal
from days
left join {{ ref('stg_florist_month_goals') }} as goals on date_trunc('month', days.goal_date) = goals.month_start
