{{ config(materialized='incremental', unique_key='task_hash') }}

with latest as (
    select * exclude (seq)
    from (
        select *, row_number() over (partition by task_hash order by synced_at desc) as seq
        from {{ ref('aymore_tasks_hashed') }}
    )
    where seq = 1
)

select * exclude (sync_row_id) from latest
