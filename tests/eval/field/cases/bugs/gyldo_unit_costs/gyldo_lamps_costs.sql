with sheet as (
    select * from {{ ref('gyldo_lamps_cost_sheet') }}
),

germany as (
    select valid_from, valid_to, sku,
        1 as company_id, 'DE' as market, 'EUR' as currency,
        de_cost_eur as unit_cost, de_handling_eur as handling_fee
    from sheet
),

switzerland as (
    select valid_from, valid_to, sku,
        1 as company_id, 'CH' as market, 'CHF' as currency,
        ch_cost_chf as unit_cost, ch_handling_chf as handling_fee
    from sheet
)

select * from germany
union all
select * from switzerland
