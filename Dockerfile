FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# For `parlor version`. Without it the commit is read from the little of .git that is copied.
ARG COMMIT
RUN commit=${COMMIT:-$(mkdir -p .git/objects .git/refs && git rev-parse --verify HEAD || true)} && \
    CGO_ENABLED=0 go build -trimpath -buildvcs=false -o /out/parlor \
        -ldflags="-s -w -X github.com/parlor/parlor/cli.commit=$commit" ./cmd/parlor && \
    mkdir /out/data

FROM scratch
# The roots are for rediss:// and for `parlor verify https://…`.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/parlor /parlor
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV PARLOR_DATA=/data
# The health check does not get the arguments of the server, which leaves its address here.
ENV PARLOR_ADDR_FILE=/dev/shm/parlor-addr
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/parlor", "health"]
ENTRYPOINT ["/parlor"]
