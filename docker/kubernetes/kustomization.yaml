# Two servers and a fleet of GPU workers, beside a Postgres of your own. docs/hosting.md has the steps.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: cuda-academy
resources: [namespace.yaml, server.yaml, workers.yaml]

# Where you have pushed the two images.
images:
  - { name: cuda-academy-server, newName: registry.example.org/cuda-academy-server, newTag: "0.1.0" }
  - { name: cuda-academy-worker, newName: registry.example.org/cuda-academy-worker, newTag: "0.1.0" }

replicas:
  - { name: server, count: 2 }
  - { name: worker, count: 1 }

configMapGenerator:
  - name: server
    literals:
      - ACADEMY_PUBLIC_URL=https://academy.example.org
      - ACADEMY_TRUSTED_PROXY_HEADER=X-Forwarded-For
      - ACADEMY_LOG_FORMAT=json
