{{ config(materialized='view') }}

with card_language as (
    select cr.reader_uuid, t.display as language
    from {{ ref('xylorn_card_readers') }} as cr
    inner join {{ ref('xylorn_cards') }} as c on cr.card_id = c.card_id
    left join {{ ref('xylorn_terms') }} as t on c.language_term_id = t.term_id
    qualify row_number() over (partition by cr.reader_uuid order by c.issued_at desc nulls last) = 1
)

select
    md5(r.reader_uuid) as id,
    r.reader_uuid,
    coalesce(cast(r.language as varchar), cl.language) as language,
    r.birth_year,
    r.contact_method,
    r.home_branch
from {{ ref('xylorn_raw_readers') }} as r
left join card_language as cl on cl.reader_uuid = r.reader_uuid
where exists (
    select 1
    from {{ ref('xylorn_card_readers') }} as cr
    where cr.reader_uuid = r.reader_uuid
)
