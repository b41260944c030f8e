models:
  - name: clean_tickets
    columns:
      - name: ticket_id
        data_tests: [unique, not_null]
      - name: account_id
        data_tests:
          - relationships:
              arguments: {to: "ref('clean_accounts')", field: account_id}
  - name: tier_load
    latest_version: 1
    versions: [{v: 1}]
seeds:
  - name: targets
    columns:
      - name: tier
        data_tests: [unique]
exposures:
  - name: support_board
    type: dashboard
    owner: {name: support}
    depends_on: ["ref('tier_load')"]
