with sequenced as (
    select
        *,
        rank() over (partition by join_id order by contacted_at) as seq_up,
        rank() over (partition by join_id order by contacted_at desc) as seq_down
    from {{ ref('vymet_contacts') }}
),

attribute_names as (
    select 'contact_kind' as attribute union all
    select 'join_kind' as attribute union all
    select 'seq_up' as attribute union all
    select 'seq_down' as attribute
),

contact_attributes as (
    select
        sequenced.contact_id,
        sequenced.lead_id,
        sequenced.join_id,
        attribute_names.attribute,
        case
            when attribute_names.attribute = 'contact_kind' then sequenced.contact_kind
            when attribute_names.attribute = 'join_kind' then sequenced.join_kind
            when attribute_names.attribute = 'seq_up' then cast(sequenced.seq_up as varchar)
            when attribute_names.attribute = 'seq_down' then cast(sequenced.seq_down as varchar)
        end as actual
    from sequenced, attribute_names
),

rule_parts as (
    select *, power(2, part - 1) as part_bit from {{ ref('vymet_scheme_rules') }}
),

rule_totals as (
    select scheme_id, spec, rule_no, sum(part_bit) as all_bits
    from rule_parts
    group by 1, 2, 3
),

met_rules as (
    select a.lead_id, a.contact_id, a.join_id, p.scheme_id, p.spec, p.rule_no
    from contact_attributes as a
    inner join rule_parts as p
        on a.attribute = p.attribute and a.actual = p.expected
    inner join rule_totals as t
        on p.scheme_id = t.scheme_id and p.spec = t.spec and p.rule_no = t.rule_no
    group by a.lead_id, a.contact_id, a.join_id, p.scheme_id, p.spec, p.rule_no, t.all_bits
    having sum(p.part_bit) = t.all_bits
)

select distinct lead_id, contact_id, join_id, scheme_id, spec
from met_rules
