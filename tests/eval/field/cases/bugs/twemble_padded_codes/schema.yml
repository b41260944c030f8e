version: 2
models:
- name: twemble_stg_articles
  description: The article master of the warehouse system, column for column.
- name: twemble_int_articles
  description: The article master in readable form, one row for each article and owner, with its English name and
    decoded grade. An EAST template row takes precedence over the BASE one.
  columns:
  - name: art_no
    description: Article number.
    tests:
    - unique
    - not_null
  - name: article_name
    description: English name of the article.
