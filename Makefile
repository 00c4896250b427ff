GO      ?= go
PREFIX  ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
COMMIT  := $(shell git rev-parse --short=12 HEAD 2>/dev/null)
LDFLAGS := -s -w -X tetris/internal/cli.commit=$(COMMIT)
LINT_VERSION := v2.15.0
LINT    := .tools/$(LINT_VERSION)/golangci-lint

export CGO_ENABLED := 0

.PHONY: help run build test test-32 lint bench install clean

help: ## List the tasks
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

run: build ## Play; flags go in ARGS="--seed 1"
	@bin/tetris $(ARGS)

build: ## Build the programs into bin/
	@$(GO) build -trimpath -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

test: ## Run the tests
	$(GO) test ./...

test-32: ## Run the tests as 32-bit programs, the size of a microcontroller's int
	GOARCH=386 $(GO) test ./...

lint: $(LINT) ## Run golangci-lint, fetching it first if need be
	$(LINT) run ./...
	GOOS=windows $(LINT) run ./...

$(LINT):
	GOBIN='$(CURDIR)/$(@D)' $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

bench: build ## Run the benchmarks
	$(GO) test -p 1 -run '^$$' -bench . -benchmem ./...

install: build ## Install into PREFIX: ~/.local, or /usr/local for root
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 bin/tetris bin/ledsim '$(DESTDIR)$(PREFIX)/bin/'

clean: ## Remove what was built
	rm -rf bin dist
