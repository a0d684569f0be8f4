apiVersion: v1
kind: Namespace
metadata:
  annotations:
    field.cattle.io/projectId: c-w9d4k:p-5rt8n
  name: kube-system
  uid: 59548661-e252-46f2-b5e5-d2da3e691a4d
status:
  phase: Active
