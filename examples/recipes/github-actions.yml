# Copy to .github/workflows/. Each night, four runners share the projects below projects/, and one
# more merges their reports. The repairs are uploaded as patches; nothing is pushed.
# requirements.txt must install dbt, its adapter and dbt-workflow.
name: dbt-workflow
on:
  schedule:
    - cron: "0 2 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  repair:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - name: Repair this shard
        env:
          SHARDS: ${{ strategy.job-total }}
        # The merged report gives the verdict.
        run: |
          dbt-workflow step8 projects --shard "$SHARD/$SHARDS" --format json > "shard-$SHARD.json" ||
            test -s "shard-$SHARD.json"
          git add --intent-to-add ':(glob)**/technical_spec.md' || true
          git diff > "shard-$SHARD.patch"
      - uses: actions/upload-artifact@v5
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.*

  report:
    needs: repair
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          merge-multiple: true
      - run: |
          dbt-workflow report shard-*.json --format html > report.html || true
          dbt-workflow report shard-*.json --format markdown >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
