# `make release` runs this. It sets VERSION and COMMIT, which GoReleaser cannot find in a clone that has no remote.
version: 2
project_name: parlor

before:
  hooks:
    - scripts/licenses.sh bin/THIRD-PARTY-LICENSES.txt

builds:
  - main: ./cmd/parlor
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w
      - -X github.com/parlor/parlor/cli.release={{ .Version }}
      - -X github.com/parlor/parlor/cli.commit={{ .Env.COMMIT }}

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs
      - src: bin/THIRD-PARTY-LICENSES.txt
        strip_parent: true

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ .Env.VERSION }}"
