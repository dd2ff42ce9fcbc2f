# `make test` is the test command; its steps also run alone.

SHELL := bash
export PATH := $(CURDIR)/bin:$(PATH):$(shell go env GOPATH)/bin:/usr/sbin

MODULES := . examples/connect-four bench integration/gin
# The black-box tests build parlor themselves, so Go's cache of results cannot tell when it has changed.
BLACK_BOX := go test -tags integration -count 1 -timeout 20m ./integration

.NOTPARALLEL:
.PHONY: test tools build lint test-go test-integration test-browser chaos soak siege bench

test: lint test-go test-integration test-browser

tools:
	@scripts/tools.sh

build:
	go build -o bin/parlor ./cmd/parlor

lint: tools
	for module in $(MODULES); do \
		(cd $$module && golangci-lint run && go vet -tags integration ./...) || exit; \
	done
	npm run --silent lint
	npm run --silent types

test-go: tools
	go test -race -tags integration -coverprofile coverage.out $$(go list ./... | grep -v '/integration$$')
	scripts/coverage.sh coverage.out
	for module in $(filter-out .,$(MODULES)); do \
		go -C $$module test -race -tags integration ./... || exit; \
	done

test-integration: tools
	$(BLACK_BOX) -race

test-browser: tools build
	PARLOR_BIN=$(CURDIR)/bin/parlor npm run --silent e2e

# Ten minutes of faults under load. SEED=n repeats a run's faults.
chaos:
	$(BLACK_BOX) -v -run '^TestChaos$$' -chaos 10m -seed $(or $(SEED),0)

# Ten minutes of players who come and go, after which nothing may be left over.
soak:
	$(BLACK_BOX) -v -run '^TestSoak$$' -soak 10m

# One match's latency, alone and among 500 misbehaving clients.
siege:
	$(BLACK_BOX) -run '^$$' -bench Siege -benchtime 1x

bench:
	cd bench && go run .
