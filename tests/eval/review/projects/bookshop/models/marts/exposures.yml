version: 2
exposures:
  - name: revenue_dashboard
    type: dashboard
    owner: {name: finance}
    depends_on: ["ref('daily_revenue')"]
  - name: crm_sync
    type: application
    owner: {name: crm}
    depends_on: ["ref('dim_customers')"]
