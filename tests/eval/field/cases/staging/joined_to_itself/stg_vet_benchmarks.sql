select metric, visit_type, benchmark
from {{ ref('raw_vet_benchmarks') }}
