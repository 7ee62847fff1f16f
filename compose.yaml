# Postgres, the server, and one worker on the emulator. docs/hosting.md explains it.
name: cuda-academy

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

services:
  # Makes the database's password and the workers' token, the first time.
  secrets:
    <<: *confined
    build: { context: ., dockerfile: docker/Dockerfile, target: server }
    entrypoint: [make-secrets]
    command: []
    healthcheck: { disable: true }
    restart: "no"
    network_mode: none
    volumes:
      - database-secret:/secrets/database
      - worker-secret:/secrets/worker

  database:
    <<: *confined
    image: postgres:17-bookworm
    user: postgres
    environment:
      POSTGRES_USER: academy
      POSTGRES_PASSWORD_FILE: /secrets/database/password
    volumes:
      - database:/var/lib/postgresql/data
      - database-secret:/secrets/database:ro
      # For its socket. Podman would give a tmpfs here to root.
      - database-socket:/run/postgresql
    tmpfs: [/tmp]
    shm_size: 256m
    networks: [database]
    healthcheck:
      # Over TCP, as the server that runs during the first set-up listens only on its socket.
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1, --username, academy]
      interval: 3s
      retries: 40
    depends_on:
      secrets: { condition: service_completed_successfully }

  server:
    <<: *confined
    build: { context: ., dockerfile: docker/Dockerfile, target: server }
    environment:
      ACADEMY_PUBLIC_URL: ${ACADEMY_PUBLIC_URL:-http://localhost:${ACADEMY_PORT:-8080}}
      ACADEMY_WORKER_TOKEN:
    # Any other setting of the server's.
    env_file: [{ path: .env, required: false }]
    ports: ["${ACADEMY_BIND:-127.0.0.1}:${ACADEMY_PORT:-8080}:8080"]
    volumes:
      - database-secret:/secrets/database:ro
      - worker-secret:/secrets/worker:ro
    networks: [public, database, workers]
    depends_on:
      database: { condition: service_healthy }

  # Runs learners' code, so it can reach nothing but the server, and holds only its own token.
  worker:
    <<: *confined
    build: { context: ., dockerfile: docker/Dockerfile, target: worker }
    init: true
    environment:
      ACADEMY_SERVER_URL: http://server:8080
      ACADEMY_BACKEND: emulator
      ACADEMY_WORKER_NAME: compose
      # Passed on only if they are set, in the shell or in .env.
      ACADEMY_WORKER_TOKEN:
      ACADEMY_WORKER_SLOTS:
      ACADEMY_LIMITS:
      ACADEMY_LOG_FORMAT:
      ACADEMY_LOG_LEVEL:
    # It finishes its jobs first.
    stop_grace_period: 30s
    volumes:
      - worker-cache:/var/cache/cuda-academy
      - worker-secret:/secrets/worker:ro
    tmpfs: ["/tmp:exec,mode=1777,size=1g"]
    pids_limit: 2048
    networks: [workers]
    depends_on:
      server: { condition: service_healthy }

networks:
  public:
  database: { internal: true }
  workers: { internal: true }

volumes:
  database:
  database-secret:
  database-socket:
  worker-secret:
  worker-cache:
