apiVersion: v1
items:
- apiVersion: management.cattle.io/v3
  kind: Cluster
  metadata:
    name: c-7hq2x
    uid: 7f674ed2-3f99-4b0f-89f2-dcf44dcd9d42
  spec:
    displayName: polecat-test
    rke2Config:
      kubernetesVersion: v1.33.5+rke2r1
  status:
    conditions:
    - status: "False"
      type: Connected
    - message: Cluster agent is not connected
      reason: Disconnected
      status: "False"
      type: Ready
    driver: rke2
    version:
      gitVersion: v1.33.5+rke2r1
- apiVersion: management.cattle.io/v3
  kind: Cluster
  metadata:
    name: c-w9d4k
    uid: f742f972-fb86-4d97-9dd5-3afce4cacdb1
  spec:
    displayName: polecat-prod
    rke2Config:
      kubernetesVersion: v1.32.9+rke2r1
  status:
    conditions:
    - status: "True"
      type: Connected
    - status: "True"
      type: Ready
    driver: rke2
    version:
      gitVersion: v1.33.5+rke2r1
- apiVersion: management.cattle.io/v3
  kind: Cluster
  metadata:
    name: local
    uid: 25bf8e1a-2393-4110-8d37-029b3df55932
  spec:
    displayName: local
    rke2Config:
      kubernetesVersion: v1.32.9+rke2r1
  status:
    conditions:
    - status: "True"
      type: Connected
    - status: "True"
      type: Ready
    driver: rke2
    version:
      gitVersion: v1.32.9+rke2r1
kind: List
metadata:
  resourceVersion: ""
