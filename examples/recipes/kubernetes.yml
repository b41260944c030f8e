# Repairs every project on a shared volume in eight shards. Set the image to your own, with dbt and
# dbt-workflow in it. When the Job has ended, merge from any pod that mounts the volume:
#
#     dbt-workflow report /work/reports/shard-*.json --format html > report.html
apiVersion: batch/v1
kind: Job
metadata:
  name: dbt-workflow
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: step8
          image: registry.example.com/dbt-with-workflow:1
          env:
            - name: SHARDS # the same as `completions`
              value: "8"
          command:
            - sh
            - -c
            # Indexes count from 0 and shards from 1. A pod succeeds once it has written its report,
            # whatever that says, so only a killed one is retried, and it resumes.
            - |
              shard=`expr "$JOB_COMPLETION_INDEX" + 1`
              report=/work/reports/shard-$shard.json
              mkdir -p /work/reports
              dbt-workflow step8 /work/projects --shard "$shard/$SHARDS" --jobs 2 --format json > "$report"
              [ $? -le 3 ] && [ -s "$report" ]
          resources:
            requests:
              cpu: "2"
              memory: 2Gi
          volumeMounts:
            - name: work
              mountPath: /work
      volumes:
        - name: work
          persistentVolumeClaim:
            claimName: dbt-projects # ReadWriteMany
