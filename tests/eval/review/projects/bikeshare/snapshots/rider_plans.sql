{% snapshot rider_plans %}
{{ config(unique_key='rider_id', strategy='timestamp', updated_at='updated_at') }}
SELECT rider_id, plan, updated_at FROM {{ ref('riders') }}
{% endsnapshot %}
