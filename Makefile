VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
BUILD := CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
FUZZTIME ?= 1m

TOOLS := $(CURDIR)/.tools
GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := $(TOOLS)/actionlint-$(ACTIONLINT_VERSION)/actionlint

.PHONY: build install dist test golden lint fuzz bench check-queries clean

build:
	$(BUILD) -o bin/adjudicate ./cmd/adjudicate

# Into PREFIX/bin where PREFIX is given, and otherwise where go install would put it.
BINDIR ?= $(if $(PREFIX),$(PREFIX)/bin,$(or $(shell go env GOBIN),$(shell go env GOPATH)/bin))
install:
	$(BUILD) -o "$(DESTDIR)$(BINDIR)/" ./cmd/adjudicate
	@echo "Installed adjudicate in $(DESTDIR)$(BINDIR). That folder must be on your PATH."

dist:
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		export GOOS=$${platform%/*} GOARCH=$${platform#*/}; \
		file=dist/adjudicate-$$GOOS-$$GOARCH$$(go env GOEXE); \
		echo $$file; $(BUILD) -o $$file ./cmd/adjudicate; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) adjudicate-* > SHA256SUMS

test:
	go test ./...

# Rewrites golden/output and the generated pages of docs/. Read the diff before you commit it.
golden:
	go test ./cmd/adjudicate -update

lint: $(GOLANGCI_LINT) $(ACTIONLINT)
	@unformatted=$$(gofmt -l cmd adjudicator schema golden); \
	if [ -n "$$unformatted" ]; then echo "gofmt would change: $$unformatted"; exit 1; fi
	go vet ./...
	$(GOLANGCI_LINT) run ./...
	$(ACTIONLINT) examples/workflows/*.y*ml

$(GOLANGCI_LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

$(ACTIONLINT):
	GOBIN=$(@D) go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)

# Runs every fuzz target for FUZZTIME. By default Go spends up to a minute of it shrinking each new input.
fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo $$package $$target; go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s $$package; \
		done; \
	done

# Needs jq, and about 1.2 GB in the temporary folder.
bench: build
	go run ./cmd/bench bin/adjudicate

# Needs Node 20 and npm.
check-queries:
	.ci/check-queries

clean:
	rm -rf bin dist
