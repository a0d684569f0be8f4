apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  creationTimestamp: "2023-05-02T09:14:51Z"
  name: sable.k8s.example.com
spec:
  channel: stable
  cloudProvider: aws
  configBase: s3://example-state/sable.k8s.example.com
  kubernetesVersion: 1.32.4
