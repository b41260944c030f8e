{{ config(materialized='incremental', on_schema_change='sync_all_columns') }}

with stats as (
    select
        (select max(hired_on) from {{ ref('wyrkle_hires') }}) as data_through,
        (select count(distinct referral_id) from {{ ref('wyrkle_referrals') }}) as input_referrals,
        (select count(distinct referral_id) from {{ ref('wyrkle_kept_referrals') }}) as kept_referrals,
        (select count(distinct referral_id) from {{ ref('wyrkle_matched_referrals') }} where hire_id is not null) as matched_referrals,
        (select count(distinct referral_id) from {{ ref('wyrkle_matched_referrals') }} where hire_id is null) as unmatched_referrals,
        (select count(distinct hire_id) from {{ ref('wyrkle_hires') }}) as input_hires,
        (select count(distinct hire_id) from {{ ref('wyrkle_kept_hires') }}) as kept_hires,
        (select count(distinct hire_id) from {{ ref('wyrkle_matched_hires') }} where referral_id is not null) as matched_hires,
        (select count(distinct hire_id) from {{ ref('wyrkle_matched_hires') }} where referral_id is null) as unmatched_hires
)

select *, matched_hires / kept_hires as match_rate
from stats
{% if is_incremental() %}
where data_through > (select max(data_through) from {{ this }})
{% endif %}
