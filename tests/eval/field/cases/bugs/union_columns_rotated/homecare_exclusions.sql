with by_claim as (
    select
        frail.person_id, frail.frailty_on, 'frailty with a claim' as reason,
        cast(null as date) as procedure_date, claims.claim_start, claims.claim_end
    from {{ ref('stg_homecare_frail_people') }} as frail
    inner join {{ ref('stg_homecare_claims') }} as claims on frail.person_id = claims.person_id
),
by_procedure as (
    select
        frail.person_id, frail.frailty_on, 'frailty with a procedure' as reason,
        cast(null as date) as claim_start, cast(null as date) as claim_end, procedures.procedure_date
    from {{ ref('stg_homecare_frail_people') }} as frail
    inner join {{ ref('stg_homecare_procedures') }} as procedures on frail.person_id = procedures.person_id
)
select * from by_claim
union all
select * from by_procedure
