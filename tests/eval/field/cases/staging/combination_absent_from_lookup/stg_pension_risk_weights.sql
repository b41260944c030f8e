select model_version, sex, age_band, entry_reason, weight
from {{ ref('raw_pension_risk_weights') }}
