kinds:
  drift:
    finds: >-
      The result differs from its pin. The finding names the cause: the model's SQL, a macro, an
      upstream model or seed, a var, or only the data. On another target than the pin's, it is a
      WARN unless code changed. It is never repaired.
    verdict: FAIL, WARN
    example:
      name: sales_by_channel
      why: The right version was pinned, and then edited.
      sql: select channel, [[max => sum]](amount) as sold from {{ ref('stg_orders') }} group by 1
      pinned: true
      alone: true

  plain-values:
    finds: A pin holds personal values as text. Pin the model again for digests in their place.
    verdict: INFO
