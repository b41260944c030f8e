select distinct lines.line_id, 'excise' as duty_group, lines.declared_value
from {{ ref('stg_import_lines') }} as lines
inner join {{ ref('stg_tariff_headings') }} as headings on lines.heading = headings.heading
where headings.chapter in ('22', '24')
