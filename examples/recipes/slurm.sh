#!/bin/sh
# Repairs every project below a folder as a Slurm array, then merges the shards' reports.
#
#     slurm.sh PROJECTS REPORTS [SHARDS] [step8 options...]
#
# Both folders, dbt and dbt-workflow must be at the same paths on every node. Choose the partition,
# account and time limit with sbatch's own variables, such as SBATCH_PARTITION.
set -eu
projects=$(realpath "$1")
mkdir -p "$2"
reports=$(realpath "$2")
shards=${3:-8}
shift "$(($# < 3 ? $# : 3))"
rm -f "$reports"/shard-*.json "$reports"/report.*

# A task that is requeued resumes where it stopped.
array=$(sbatch --parsable --job-name=dbt-workflow --array="1-$shards" --requeue \
    --cpus-per-task="${CPUS:-2}" --chdir="$reports" --output=shard-%a.log \
    /dev/stdin "$projects" "$shards" "$@" <<'TASK'
#!/bin/sh
projects=$1 shards=$2
shift 2
exec dbt-workflow step8 "$projects" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --jobs "$SLURM_CPUS_PER_TASK" --format json "$@" > "shard-$SLURM_ARRAY_TASK_ID.json"
TASK
)

# afterany, since a shard that leaves a FAIL exits 1. A task that died left an empty file, and the
# report names the shards that it lacks.
sbatch --job-name=dbt-workflow-report --dependency="afterany:${array%%;*}" \
    --chdir="$reports" --output=report.log <<'MERGE'
#!/bin/sh
find . -maxdepth 1 -name 'shard-*.json' -empty -delete
dbt-workflow report shard-*.json --format html > report.html
exec dbt-workflow report shard-*.json --format json > report.json
MERGE
