select
    lines.line_id, lines.product_id, products.brand, sales.sale_name, lines.qty_ordered, lines.qty_invoiced,
    lines.qty_invoiced - coalesce(lines.qty_backordered, 0) as warehouse_qty,
    case
        when products.brand = 'Housemark' then 'Own brand'
        when lower(sales.sale_name) = 'outlet' then 'Outlet'
        when sales.sale_name is not null then products.department
        else 'Outlet'
    end as department_type
from {{ ref('stg_knitwear_lines') }} as lines
left join {{ ref('stg_knitwear_products') }} as products on lines.product_id = products.product_id
left join {{ ref('stg_knitwear_sales') }} as sales on lines.sale_id = sales.sale_id
