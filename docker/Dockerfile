# Two images, `server` and `worker`. The context is the repository's root.

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target,sharing=locked \
    cargo install --locked --path crates/academy --root /built --target-dir target

FROM python:3.12-slim-bookworm AS toolkit
COPY crates/worker/src/toolchain/wheels.txt .
RUN pip install --no-compile --no-cache-dir --target /opt/cuda -r wheels.txt

FROM debian:bookworm-slim AS base
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin academy \
    && install -d -o academy -g academy /secrets/database /secrets/worker /var/cache/cuda-academy \
        /var/lib/tutor
COPY docker/entrypoint docker/make-secrets /usr/local/bin/
ENTRYPOINT ["entrypoint"]

FROM base AS worker
RUN apt-get update \
    && apt-get install -y --no-install-recommends g++ \
    && rm -rf /var/lib/apt/lists/*
COPY docker/worker-is-healthy /usr/local/bin/
COPY --from=toolkit /opt/cuda /opt/cuda
COPY --from=build /built/bin/ /usr/local/bin/
ENV ACADEMY_CUDA_HOME=/opt/cuda/nvidia/cu13 ACADEMY_CACHE_DIR=/var/cache/cuda-academy \
    ACADEMY_HEALTH_FILE=/tmp/healthy
HEALTHCHECK --interval=10s --start-period=60s CMD ["worker-is-healthy"]
USER 10001:10001
CMD ["worker"]

FROM base AS server
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /built/bin/academy /usr/local/bin/
ENV ACADEMY_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=5s --start-period=120s CMD ["curl", "-fsS", "http://127.0.0.1:8080/readyz"]
USER 10001:10001
CMD ["serve", "--no-worker"]
