FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY coordinator-free coordinator-free
COPY schema schema
COPY workers workers
RUN cargo build --release --locked --bin staffel && mv target/release/staffel / && rm -r target

FROM debian:bookworm-slim
# curl is for health checks, and libxslt for doXslTransform.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl libxslt1.1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home staffel \
    && install --directory --owner staffel /archive
COPY --from=build /staffel /usr/local/libexec/staffel
COPY docker/staffel /usr/local/bin/staffel
COPY examples /usr/local/share/staffel/examples
# A checkout made under a strict umask would be closed to the user.
RUN chmod -R a+rX /usr/local/bin/staffel /usr/local/share/staffel
USER 10001
ENV STAFFEL_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["staffel"]
CMD ["worker"]
