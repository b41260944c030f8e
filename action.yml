name: dbt-workflow
description: Verify built dbt models, repair them, or review what a pull request breaks downstream.
branding: {icon: check-circle, color: orange}

inputs:
  command:
    description: verify, step8 or review.
    default: verify
  project:
    description: A dbt project, or a folder with projects below it.
    default: .
  base:
    description: The revision that the change left. By default it is worked out from the event.
    default: ""
  args:
    description: Further options, quoted as in a shell. Nothing in them is expanded.
    default: ""
  token:
    description: The token that review uses for --github-pr.
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 pass, 1 fail, 2 error or 3 incomplete.
    value: ${{ steps.run.outputs.exit-code }}
  json:
    description: The path of the JSON report.
    value: ${{ steps.run.outputs.json }}
  sarif:
    description: The path of the SARIF report, for verify and step8.
    value: ${{ steps.run.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Install dbt-workflow
      shell: bash
      run: |
        command -v dbt-workflow && exit
        "$GITHUB_ACTION_PATH/scripts/need-debian.sh" "$GITHUB_ACTION_PATH/requirements/debian-build.txt"
        python -m pip install --quiet "$GITHUB_ACTION_PATH[duckdb]"
    - name: Run dbt-workflow
      id: run
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh"'
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        GITHUB_TOKEN: ${{ inputs.command == 'review' && inputs.token || '' }}
