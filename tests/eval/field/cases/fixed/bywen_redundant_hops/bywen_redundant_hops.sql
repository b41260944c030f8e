with paths as (
    select *
    from {{ ref('bywen_paths') }}
    where upstream_kind not in ('dashboard', 'alert')
      and downstream_kind not in ('dashboard', 'alert')
      and not upstream_ignored
      and not downstream_ignored
),

-- pairs linked both directly and through one step
linked_twice as (
    select upstream, downstream
    from paths
    group by 1, 2
    having count(*) filter (where hops = 1) >= 1
       and count(*) filter (where hops = 2) >= 1
),

one_consumer as (
    select upstream
    from paths
    where hops = 1
    group by 1
    having count(*) = 1
),

triangles as (
    select linked_twice.upstream, linked_twice.downstream, last_leg.upstream as middle
    from linked_twice
    left join paths as last_leg
        on linked_twice.downstream = last_leg.downstream and last_leg.hops = 1
    left join paths as first_leg
        on linked_twice.upstream = first_leg.upstream and first_leg.hops = 1
    where last_leg.upstream = first_leg.downstream
),

flagged as (
    select triangles.*, one_consumer.upstream is not null as middle_is_private
    from triangles
    left join one_consumer on triangles.middle = one_consumer.upstream
)

select * from flagged where middle_is_private
