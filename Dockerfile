# syntax=docker/dockerfile:1
# The image holds the release archive, and the programs that read images and scans. See docs/installing.md.

FROM node:22-bookworm-slim AS web
WORKDIR /src/web
COPY web/package.json web/package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund
COPY web/ ./
RUN npm run build

FROM rust:1.95-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3 && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
COPY --from=web /src/web/dist web/dist
# Further cargo features, such as solana.
ARG FEATURES=""
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/src/target \
    archive=$(ASSIZE_WEB_DIST=web/dist scripts/release --features "$FEATURES") \
    && mkdir /opt/assize && tar --extract --file "$archive" --directory /opt/assize --strip-components 1

FROM debian:bookworm-slim
RUN apt-get update && apt-get install --yes --no-install-recommends \
        ca-certificates curl liblzma5 poppler-utils tesseract-ocr tesseract-ocr-eng tesseract-ocr-ita tesseract-ocr-osd \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home assize \
    && install --directory --owner assize --group assize /data /models
COPY --from=build /opt/assize /opt/assize
ENV PATH=/opt/assize:$PATH ASSIZE_DATA_DIR=/data HF_HUB_CACHE=/models ASSIZE_LISTEN=0.0.0.0:8080
USER 10001:10001
WORKDIR /home/assize
VOLUME ["/data", "/models"]
EXPOSE 8080
HEALTHCHECK --start-period=1m CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/health"]
ENTRYPOINT ["assize"]
CMD ["serve"]
