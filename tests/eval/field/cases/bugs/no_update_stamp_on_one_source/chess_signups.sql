{{ config(materialized='incremental', unique_key='signup_key') }}
{% if is_incremental() %}
with watermarks as (
    select platform, max(coalesce(updated_at, created_at)) as last_activity_at from {{ this }} group by 1
)
{% endif %}
select
    md5(signups.platform || '-' || signups.signup_id) as signup_key,
    signups.signup_id, signups.platform, signups.created_at, signups.updated_at, signups.is_active, signups.tier
from {{ ref('stg_chess_signup_feed') }} as signups
{% if is_incremental() %}
left join watermarks on signups.platform = watermarks.platform
where watermarks.last_activity_at is null
    or coalesce(signups.updated_at, signups.created_at) >= watermarks.last_activity_at
{% endif %}
