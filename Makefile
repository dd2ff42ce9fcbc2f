# `make test` is the test command; its steps also run alone. docs/testing.md says what each does.

SHELL := bash
export PATH := $(CURDIR)/bin:$(PATH):$(shell go env GOPATH)/bin:/usr/sbin
# A shared cache gives back findings with another clone's paths, and so misses their nolint comments once that clone is gone.
export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/.lint-cache

MODULES := $(patsubst %/,%,$(dir $(shell git ls-files --cached --others --exclude-standard go.mod '*/go.mod')))
# golangci-lint has the checks of go vet.
GO_TEST := go test -vet off
RACE_TEST := $(GO_TEST) -race -tags integration
# These are tested partly through the packages that use them, so every test counts for their coverage.
SHARED_COVERAGE := ./rooms/...,./internal/actor/...,./internal/jobs/...,./internal/archive/...,./internal/erasure/...,./internal/table,./internal/record,./internal/replays,./internal/thinkers,./internal/journal/...,./internal/matchmaking/...,./internal/players/...,./internal/documents/...,./internal/ratings/...,./internal/tournaments/...,./internal/places/...
# The black-box tests build parlor themselves, so Go's cache of results cannot tell when it has changed.
BLACK_BOX := $(GO_TEST) -tags integration -count 1 -timeout 30m ./integration

.PHONY: test tools build release lint test-go test-integration test-browser simulate chaos soak siege bench

# The browser tests take longest, so they start first, and the other steps run beside them, one at a time.
test:
	@$(MAKE) --no-print-directory -j 2 test-browser lint test-integration test-go

tools:
	@scripts/tools.sh

build:
	go build -o bin/parlor ./cmd/parlor

# Archives for each system, and their checksums, in dist/. It publishes nothing.
GORELEASER ?= $(or $(shell command -v goreleaser),go run github.com/goreleaser/goreleaser/v2@v2.17.0)
VERSION ?= $(shell git describe --tags --always --dirty)
release:
	VERSION=$(VERSION) COMMIT=$$(git rev-parse HEAD) $(GORELEASER) release --snapshot --clean --timeout 2h

lint: tools
	for module in $(MODULES); do \
		(cd $$module && golangci-lint run) || exit; \
	done
	npm run --silent lint
	npm run --silent types

test-go: tools
	$(RACE_TEST) -coverprofile games.out $$(go list ./games/... | grep -Ev '/chess/|/games$$|/gametest$$')
	$(RACE_TEST) -coverprofile framework.out -coverpkg ./games,./games/gametest,./internal/engine,./internal/gamebase ./games ./games/gametest ./internal/engine
	@# These start no goroutine, and counting their coverage under the race detector takes minutes.
	$(GO_TEST) -coverprofile rules.out ./games/chess/internal/rules -games 1000
	$(GO_TEST) -coverprofile engine.out ./games/chess/internal/engine
	$(GO_TEST) -coverprofile formats.out ./internal/tournaments/formats
	@# The race detector makes the simulation ten times slower.
	$(GO_TEST) ./internal/simulation
	$(RACE_TEST) -coverprofile coverage.out -coverpkg $(SHARED_COVERAGE) \
		$$(go list ./... | grep -Ev '/parlor/(integration|games)(/|$$)|/(engine|formats|simulation)$$')
	scripts/coverage.sh games.out framework.out rules.out engine.out formats.out coverage.out
	for module in $(filter-out .,$(MODULES)); do \
		(cd $$module && $(RACE_TEST) ./...) || exit; \
	done

test-integration: tools
	$(BLACK_BOX) -skip '^TestChaos$$'
	$(BLACK_BOX) -race -run '^TestChaos$$'

test-browser: tools
	npm run --silent test-node
	npm run --silent e2e

# RUNS random plans on each store, and every fault at every moment. SEED=n repeats a run's plans.
simulate:
	$(GO_TEST) -count 1 -timeout 0 ./internal/simulation -thorough -rapid.checks $(or $(RUNS),300) -rapid.seed $(or $(SEED),0)

# Ten minutes of faults under load. SEED=n repeats a run's faults.
chaos:
	$(BLACK_BOX) -v -run '^TestChaos$$' -chaos 10m -tables 200 -seed $(or $(SEED),0)

# Ten minutes of players who come and go, after which nothing may be left over.
soak:
	$(BLACK_BOX) -v -run '^TestSoak$$' -soak 10m

# One match's latency, alone and among 500 misbehaving clients.
siege:
	$(BLACK_BOX) -run '^$$' -bench Siege -benchtime 1x

bench:
	cd bench && go run .
