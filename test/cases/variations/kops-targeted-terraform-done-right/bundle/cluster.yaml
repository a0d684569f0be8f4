apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  creationTimestamp: "2023-05-02T09:14:51Z"
  name: tapir.k8s.example.com
spec:
  channel: stable
  cloudProvider: aws
  configBase: s3://example-state/tapir.k8s.example.com
  kubernetesVersion: 1.31.6
