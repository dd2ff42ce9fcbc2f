version: "2"

run:
  build-tags: [integration]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
    - zerologlint
  settings:
    errcheck:
      exclude-functions:
        - (net.Conn).SetDeadline
        - (net.Conn).SetReadDeadline
        - (net.Conn).SetWriteDeadline
        - (net/http.ResponseWriter).Write
        - (*github.com/coder/websocket.Conn).CloseNow
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [comments, common-false-positives, std-error-handling]
    paths: [node_modules]
    rules:
      # The library closes the body of a handshake's response.
      - linters: [bodyclose]
        source: websocket\.Dial

formatters:
  enable: [gofmt, goimports]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
