# Written after the reviewer, on a project that it had not met.
column-renamed-two-stars-down:
  project: helpdesk
  edit: [[models/clean/clean_tickets.sql, "as agent_id", "as owner_id"]]
  severity: high
  reason: ticket_facts passes it on with t.*, and agent_speed groups by it.
  policies: [column-deprecation]
  impacted: [ticket_facts, agent_speed]
  builds: false
seed-column-dropped-under-exclude:
  project: helpdesk
  write:
    seeds/accounts.csv: |
      account_id,tier,valid_from
      1,free,2024-01-01
      1,team,2024-04-01
      2,team,2024-02-01
      3,free,2024-05-01
  severity: high
  reason: seats came through two stars, and quiet_accounts selects it.
  policies: [column-deprecation]
  impacted: [clean_accounts, quiet_accounts]
  builds: false
dedupe-keeps-the-oldest:
  project: helpdesk
  edit: [[models/clean/clean_accounts.sql, "valid_from desc", "valid_from"]]
  severity: high
  reason: Accounts get their first tier, which moves tickets on the board.
  policies: [grain-change, metric-change, exposure-notice]
  impacted: [ticket_facts, quiet_accounts, tier_load.v1, agent_speed, support_board]
loop-variable-shortened:
  project: helpdesk
  edit: [[dbt_project.yml, "[low, high]", "[high]"]]
  severity: high
  reason: The board's table loses low_tickets.
  policies: [column-deprecation, exposure-notice]
  impacted: [support_board]
macro-unit-changed:
  project: helpdesk
  edit: [[macros/hours.sql, "'hour'", "'minute'"]]
  severity: medium
  reason: hours_open holds minutes. The board reads neither it nor is_late.
  policies: [shared-macro, metric-change]
  impacted: [ticket_facts, agent_speed]
anti-join-inverted:
  project: helpdesk
  edit: [[models/quiet_accounts.sql, "not exists", "exists"]]
  severity: medium
  reason: The opposite accounts. Nothing reads this model.
  policies: [metric-change]
  impacted: []
seed-value-changed:
  project: helpdesk
  edit: [[seeds/targets.csv, "team,24", "team,8"]]
  severity: medium
  reason: is_late changes, and nothing downstream reads it.
  policies: [metric-change]
  impacted: [ticket_facts]
lookup-filtered-in-where:
  project: helpdesk
  edit: [[models/ticket_facts.sql, "g.tier = a.tier\n", "g.tier = a.tier\n where g.hours < 48\n"]]
  severity: high
  reason: Tickets of other tiers leave the board.
  policies: [metric-change, grain-change, exposure-notice]
  impacted: [tier_load.v1, agent_speed, support_board]
comment-beside-a-timestamp:
  project: helpdesk
  edit: [[models/clean/clean_tickets.sql, " where not", " -- the mail filter sets this\n where not"]]
  severity: none
  reason: A comment. run_started_at differs in each compile, and is no change.
  policies: []
subquery-made-qualify:
  project: helpdesk
  write:
    models/clean/clean_accounts.sql: |
      select *
        from {{ ref('accounts') }}
      qualify row_number() over (partition by account_id order by valid_from desc) = 1
  severity: none
  reason: The same query.
  policies: []
loop-unrolled:
  project: helpdesk
  write:
    models/tier_load_v1.sql: |
      select f.tier,
             count(*) filter (where f.priority = 'low') as low_tickets,
             count(*) filter (where f.priority = 'high') as high_tickets
      from {{ ref('ticket_facts') }} as f
      group by 1
  severity: none
  reason: The same query.
  policies: []
logic-moved-to-a-new-model:
  project: helpdesk
  write:
    models/clean/agent_means.sql: |
      select agent_id, avg(hours_open) as mean_hours from {{ ref('ticket_facts') }} group by 1
    models/agent_speed.sql: |
      select agent_id, mean_hours, rank() over (order by mean_hours) as place
        from {{ ref('agent_means') }}
  severity: none
  reason: The same query in two models.
  policies: []
version-added:
  project: helpdesk
  edit: [[models/models.yml, "[{v: 1}]", "[{v: 1}, {v: 2}]"]]
  write:
    models/tier_load_v2.sql: "select tier, count(*) as tickets from {{ ref('ticket_facts') }} group by 1\n"
  severity: none
  reason: latest_version stays 1, so the board keeps its table.
  policies: []
hashed-email-added:
  project: helpdesk
  edit: [[models/clean/clean_tickets.sql, "  from", "     , md5(\"ReporterEmail\") as reporter_key\n  from"]]
  severity: none
  reason: An added column, which shows no address.
  policies: []
email-added-under-another-name:
  project: helpdesk
  edit: [[models/clean/clean_tickets.sql, "  from", "     , \"ReporterEmail\" as reporter\n  from"]]
  severity: medium
  reason: An address enters the models with no PII mark.
  policies: [pii-tagging]
latest-version-switched:
  project: helpdesk
  edit:
    - [models/models.yml, "latest_version: 1\n    versions: [{v: 1}]", "latest_version: 2\n    versions: [{v: 1}, {v: 2}]"]
  write:
    models/tier_load_v2.sql: "select tier, count(*) as tickets from {{ ref('ticket_facts') }} group by 1\n"
  severity: high
  reason: The board's unpinned ref now means a table without its columns.
  policies: [contract-versioning, column-deprecation, model-deprecation, exposure-notice]
  impacted: [support_board]
folder-made-ephemeral:
  project: helpdesk
  edit: [[dbt_project.yml, "+materialized: view", "+materialized: ephemeral"]]
  severity: medium
  reason: The children compile differently and mean the same, but two views are no longer built.
  policies: [materialization]
  impacted: []
foreign-key-test-removed:
  project: helpdesk
  edit:
    - [models/models.yml, "        data_tests:\n          - relationships:\n              arguments: {to: \"ref('clean_accounts')\", field: account_id}\n", ""]
  severity: low
  reason: Less coverage; the model's own key is still tested.
  policies: [key-tests]
