apiVersion: v1
kind: Namespace
metadata:
  name: cuda-academy
  labels:
    pod-security.kubernetes.io/enforce: restricted
