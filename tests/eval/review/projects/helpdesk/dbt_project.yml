name: helpdesk
version: "1.0"
profile: helpdesk
vars:
  priorities: [low, high]
models:
  helpdesk:
    +materialized: table
    clean:
      +materialized: view
