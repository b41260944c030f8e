with volume as (
    select 'visits' as metric, visit_type, count(*) as own_value from {{ ref('stg_vet_invoices') }} group by visit_type
),
bills as (
    select 'average bill' as metric, visit_type, round(sum(amount) / count(*), 2) as own_value from {{ ref('stg_vet_invoices') }} group by visit_type
)
select volume.*, marks.benchmark
from volume
left join {{ ref('stg_vet_benchmarks') }} as marks on volume.metric = marks.metric and volume.visit_type = marks.visit_type
union all
select bills.*, marks.benchmark
from bills
left join {{ ref('stg_vet_benchmarks') }} as marks on bills.metric = bills.metric and bills.visit_type = bills.visit_type
