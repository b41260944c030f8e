{% macro hours_between(first, last) %}{{ dbt.datediff(first, last, 'hour') }}{% endmacro %}
