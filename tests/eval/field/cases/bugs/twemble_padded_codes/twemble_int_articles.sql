{{ config(materialized='view') }}

with ranked as (
    select
        *,
        row_number() over (
            partition by art_no, owner_cd
            order by case when site_tmpl = 'EAST' then 0 else 1 end
        ) as pick
    from {{ ref('twemble_stg_articles') }}
),

articles as (
    select * from ranked where pick = 1
),

texts as (
    select
        nullif(trim(split_part(text_key, '|', 1)), '') as art_no,
        nullif(trim(split_part(text_key, '|', 2)), '') as owner_cd,
        long_text,
        row_number() over (
            partition by split_part(text_key, '|', 1), split_part(text_key, '|', 2)
            order by case when split_part(text_key, '|', 3) = 'EAST' then 0 else 1 end
        ) as pick
    from {{ ref('twemble_raw_texts') }}
    where lang = 'EN'
),

grades as (
    select code, label from {{ ref('twemble_code_labels') }} where code_set = 'grade'
)

select
    a.art_no,
    a.owner_cd,
    t.long_text as article_name,
    a.family,
    a.grade_cd,
    g.label as grade_label,
    a.unit_cd
from articles as a
left join texts as t
    on t.art_no = a.art_no
    and t.owner_cd = a.owner_cd
    and t.pick = 1
left join grades as g
    on g.code = a.grade_cd
