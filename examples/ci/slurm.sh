#!/bin/sh
# Runs a regression as a Slurm job array, and merges its shards once all have ended.
#   examples/ci/slurm.sh SHARDS FOLDER [options of hearth random]
# FOLDER, and the command that $HEARTH names, must be on a file system that the nodes share.
set -eu
shards=$1
folder=$2
shift 2
hearth=$(realpath "${HEARTH:-build/hearth}")
mkdir -p "$folder"
cd "$folder"
rm -f shard-*.json report.xml cells.json

array=$(sbatch --parsable --array="1-$shards" --output=shard-%a.log /dev/stdin "$hearth" "$shards" "$@" <<'END'
#!/bin/sh
hearth=$1
shard=$SLURM_ARRAY_TASK_ID/$2
shift 2
exec "$hearth" random "$@" --shard "$shard" --json > "shard-$SLURM_ARRAY_TASK_ID.json"
END
)
srun --dependency="afterany:${array%%;*}" \
  sh -c 'exec "$0" merge shard-*.json --junit report.xml --coverage cells.json' "$hearth"
