with views as (
    select *
    from {{ ref('stg_museum_web_events') }}
    where not regexp_matches(user_agent, '(bot|crawl|spider|monitor)')
)
select
    views.view_id, views.event_id, views.session_id, views.viewed_at, views.page_path, views.user_agent,
    row_number() over (partition by views.session_id order by views.viewed_at, views.view_id) as view_in_session,
    coalesce(engagement.engaged_seconds, 0) as engaged_seconds
from views
left join {{ ref('stg_museum_view_engagement') }} as engagement on views.view_id = engagement.view_id
