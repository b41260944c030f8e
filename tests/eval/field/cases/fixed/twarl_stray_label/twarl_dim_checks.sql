with final as (
    select
        item.check_id,
        section.section_id,
        checklist.checklist_id,
        case
            when checklist.checklist_name like '1 Fire exits%'
            then '1 Fire exits'
            when checklist.checklist_name like '2. Kitchen hygiene cafes%'
            then '2. Kitchen hygiene cafes'
            when checklist.checklist_name like '2. Kitchen hygiene hotels%'
            then '2. Kitchen hygiene hotels'
            when checklist.checklist_name like '3. Cold storage%'
            then '3. Cold storage'
            when checklist.checklist_name like '4. Waste handling%'
            then '4. Waste handling'
            else checklist.checklist_name
        end as checklist_name,
        section.section_name,
        item.check_text
    from {{ ref('twarl_checks') }} as item
    left join {{ ref('twarl_sections') }} as section on item.section_id = section.section_id
    left join {{ ref('twarl_checklists') }} as checklist on section.checklist_id = checklist.checklist_id
)

select * from final
