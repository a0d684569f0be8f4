# Analyzes every folder or archive at the top of the claim inquest-captures, a shard to a pod, into the claim
# inquest-reports. Both claims must be mountable by several pods at once. When it has finished, run index-job.yaml.
apiVersion: batch/v1
kind: Job
metadata:
  name: inquest-batch
spec:
  completionMode: Indexed
  # Keep this equal to SHARDS below.
  completions: 3
  parallelism: 3
  # A retried pod resumes its shard.
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: inquest
          # Replace with the image built from the Dockerfile beside this file.
          image: INQUEST_IMAGE
          workingDir: /captures
          # The shell expands the glob. JOB_COMPLETION_INDEX counts from 0, as --shard does.
          command:
            - sh
            - -c
            - exec node /opt/inquest/inquest.mjs batch ./* --out /reports --jobs 2 --shard "$JOB_COMPLETION_INDEX/$SHARDS"
          env:
            - name: SHARDS
              value: "3"
          resources:
            requests:
              cpu: "2"
              memory: 1Gi
            limits:
              memory: 2Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: captures
              mountPath: /captures
              readOnly: true
            - name: reports
              mountPath: /reports
      volumes:
        - name: captures
          persistentVolumeClaim:
            claimName: inquest-captures
            readOnly: true
        - name: reports
          persistentVolumeClaim:
            claimName: inquest-reports
