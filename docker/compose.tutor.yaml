# Gives the tutor a model on this host, served by Ollama:
#   docker compose -f compose.yaml -f docker/compose.tutor.yaml up --build --detach
# It runs on the CPU, as a model on the workers' GPU would disturb their timings.
x-model: &model ${ACADEMY_TUTOR_MODEL:-qwen2.5-coder:7b}

x-ollama: &ollama
  image: ollama/ollama
  user: "10001:10001"
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]

services:
  # Mounted here first, the volume gets an owner other than root.
  secrets:
    volumes: ["tutor:/var/lib/tutor"]

  tutor:
    <<: *ollama
    restart: unless-stopped
    environment:
      HOME: /var/lib/tutor
      OLLAMA_CONTEXT_LENGTH: "8192"
    volumes: ["tutor:/var/lib/tutor"]
    networks: [tutor]
    healthcheck:
      test: [CMD, ollama, list]
      interval: 5s
      retries: 24
    depends_on:
      secrets: { condition: service_completed_successfully }

  # Has the model downloaded. Until it is there, the tutor answers without one.
  tutor-model:
    <<: *ollama
    command: [pull, *model]
    restart: on-failure
    environment:
      HOME: /tmp
      OLLAMA_HOST: tutor:11434
    networks: [tutor]
    depends_on:
      tutor: { condition: service_healthy }

  server:
    environment:
      ACADEMY_TUTOR_URL: http://tutor:11434/v1
      ACADEMY_TUTOR_MODEL: *model
    networks: [tutor]

networks:
  tutor:

volumes:
  tutor:
