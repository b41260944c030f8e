seeds:
  - {name: customers, columns: [{name: email, config: {meta: {pii: true}}}]}
