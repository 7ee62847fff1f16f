# A GPU worker alone, for a server elsewhere. It opens no port, so it can stand behind NAT:
#   export ACADEMY_SERVER_URL=https://academy.example.org ACADEMY_WORKER_TOKEN=…
#   docker compose -f docker/compose.worker.yaml -f docker/compose.nvidia.yaml up --build --detach
name: cuda-academy-worker

services:
  worker:
    build: { context: .., dockerfile: docker/Dockerfile, target: worker }
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      ACADEMY_SERVER_URL: ${ACADEMY_SERVER_URL:?the server's address}
      ACADEMY_WORKER_TOKEN: ${ACADEMY_WORKER_TOKEN:?a token from the server's page of workers}
      ACADEMY_WORKER_NAME:
      ACADEMY_WORKER_SLOTS:
      ACADEMY_LIMITS:
    volumes: ["cache:/var/cache/cuda-academy"]
    tmpfs: ["/tmp:exec,mode=1777,size=1g"]
    pids_limit: 2048
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }

volumes:
  cache:
