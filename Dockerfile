FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /out/parlor ./cmd/parlor && mkdir /out/data

FROM scratch
# The roots are for rediss:// and for `parlor verify https://…`.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/parlor /parlor
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV PARLOR_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/parlor", "health"]
ENTRYPOINT ["/parlor"]
