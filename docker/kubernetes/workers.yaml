# Each pod has a whole GPU: timings on a shared one would mean nothing.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  selector:
    matchLabels: { app: worker }
  # There may be no spare GPU for a new pod to start on.
  strategy:
    rollingUpdate: { maxSurge: 0, maxUnavailable: 1 }
  template:
    metadata:
      labels: { app: worker }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Its pause container then reaps what a killed compiler leaves.
      shareProcessNamespace: true
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      tolerations:
        - { key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }
      containers:
        - name: worker
          image: cuda-academy-worker
          env:
            - { name: ACADEMY_SERVER_URL, value: "http://server:8080" }
            - { name: ACADEMY_BACKEND, value: gpu }
            - { name: ACADEMY_WORKER_SLOTS, value: "6" }
            - { name: ACADEMY_LOG_FORMAT, value: json }
            - { name: NVIDIA_DRIVER_CAPABILITIES, value: "compute,utility" }
          envFrom:
            - secretRef: { name: worker-token }
          readinessProbe:
            exec: { command: [worker-is-healthy] }
          resources:
            requests: { cpu: "8", memory: 12Gi }
            limits: { memory: 24Gi, nvidia.com/gpu: 1 }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: cache, mountPath: /var/cache/cuda-academy }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: cache, emptyDir: { sizeLimit: 4Gi } }
        - { name: tmp, emptyDir: { sizeLimit: 1Gi } }
---
# A worker reaches the servers and the cluster's DNS. Nothing reaches it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: worker
spec:
  podSelector:
    matchLabels: { app: worker }
  policyTypes: [Ingress, Egress]
  egress:
    - to: [{ podSelector: { matchLabels: { app: server } } }]
      ports: [{ port: 8080 }]
    - to: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: kube-system } } }]
      ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
