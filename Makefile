GO      ?= go
PREFIX  ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
COMMIT  := $(shell git describe --always --dirty --abbrev=12 --exclude='*' 2>/dev/null)
LDFLAGS := -s -w -X tetris/internal/cli.commit=$(COMMIT)
LINT_VERSION := v2.15.0
LINT    := .tools/$(LINT_VERSION)/golangci-lint
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := .tools/actionlint-$(ACTIONLINT_VERSION)/actionlint
WINRES_VERSION := v0.3.3
WINRES  := .tools/go-winres-$(WINRES_VERSION)/go-winres
NFPM_VERSION := v2.48.0
NFPM    := .tools/nfpm-$(NFPM_VERSION)/nfpm

# Manual pages and completions, by their places under PREFIX/share.
SHARE   := bin/share
SHARED  := man/man6/tetris.6 man/man1/ledsim.1 $(foreach p,tetris ledsim, \
	bash-completion/completions/$p zsh/site-functions/_$p fish/vendor_completions.d/$p.fish powershell/completions/$p.ps1)
# Pages and archives bear the commit's date, so that every build of it is the same.
SOURCE_DATE_EPOCH ?= $(shell git log -1 --format=%ct 2>/dev/null || date +%s)

export CGO_ENABLED := 0

.PHONY: help run build test test-32 test-wine lint bench pictures screenshots resources example manuals install uninstall dist clean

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

test-wine: ## Run the tests as Windows programs, under Wine
	GO='$(GO)' .ci/wine $(ARGS)

lint: $(LINT) $(ACTIONLINT) ## Run golangci-lint and actionlint, fetching them first if need be
	$(LINT) run --build-tags manual ./...
	GOOS=windows $(LINT) run ./...
	$(ACTIONLINT)

$(LINT):
	GOBIN='$(CURDIR)/$(@D)' $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(ACTIONLINT):
	GOBIN='$(CURDIR)/$(@D)' $(GO) install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)

bench: build ## Run the benchmarks
	$(GO) test -p 1 -run '^$$' -bench . -benchmem ./...

screenshots: build ## Take screenshots of every screen in xterm, kitty and a VTE terminal, into bin/screenshots
	.ci/screenshots

# With no settings and an empty data folder, so that they come out alike for everyone.
EXPORT   := bin/tetris export --config /dev/null --data-dir bin/no-data
CLASSIC  := TERMINALS=xterm SIZES=62x30 BACKGROUNDS=dark COLOURS=256 SCENES=classic
SCENARIO := bin/ledsim run cmd/ledsim/testdata

pictures: build ## Remake the pictures in docs/
	$(EXPORT) docs/pictures/demo.replay -o docs/pictures/demo.gif
	$(CLASSIC) GAME_LANG=en .ci/screenshots
	$(CLASSIC) GAME_LANG=zh .ci/screenshots
	cp bin/screenshots/xterm-62x30-dark-256-en-classic.png docs/pictures/classic.png
	cp bin/screenshots/xterm-62x30-dark-256-zh-classic.png docs/pictures/chinese.png
	TERMINALS=xterm-sixel SIZES=80x24 BACKGROUNDS=dark COLOURS=256 SCENES=ledsim .ci/screenshots
	cp bin/screenshots/xterm-sixel-80x24-dark-256-en-ledsim.png docs/ledsim/pictures/play.png
	$(SCENARIO)/matrix/clear-1-2-4.scn --gif docs/ledsim/pictures/matrix.gif --from 34000
	$(SCENARIO)/tft/rotations.scn --gif docs/ledsim/pictures/tft.gif --until 9000
	$(SCENARIO)/tft-game/game.scn --gif docs/ledsim/pictures/tft-game.gif --from 2400 --until 6000
	$(SCENARIO)/uttt/mistakes.scn --png docs/ledsim/pictures/uttt.png --until 14990
	bin/ledsim run docs/ledsim/snake/snake.scn --gif docs/ledsim/pictures/snake.gif

resources: build $(WINRES) ## Remake the icons and version numbers that are linked into the .exe files
	@set -e; version=$$(bin/tetris --version | cut -d ' ' -f 3); for p in tetris ledsim; do \
		$(WINRES) make --in .packaging/windows/$$p.json --out cmd/$$p/rsrc --arch amd64,arm64 \
			--product-version $$version --file-version $$version; \
	done

$(WINRES):
	GOBIN='$(CURDIR)/$(@D)' $(GO) install github.com/tc-hib/go-winres@$(WINRES_VERSION)

example: ## Remake docs/ledsim/snake/snake.hex; needs avr-gcc
	@mkdir -p bin
	avr-gcc -mmcu=atmega328p -DF_CPU=16000000L -Os -Wall -nostdlib -x c++ -std=gnu++11 docs/ledsim/snake/snake.ino -o bin/snake.elf
	avr-objcopy -O ihex bin/snake.elf docs/ledsim/snake/snake.hex

manuals: build ## Write the manual pages and shell completions into bin/share/
	@rm -rf $(SHARE) && mkdir -p $(addprefix $(SHARE)/,$(sort $(dir $(SHARED))))
	@$(GO) run -trimpath -tags manual ./cmd/tetris manual --section 6 --epoch $(SOURCE_DATE_EPOCH) >$(SHARE)/man/man6/tetris.6
	@$(GO) run -trimpath -tags manual ./cmd/ledsim manual --section 1 --epoch $(SOURCE_DATE_EPOCH) >$(SHARE)/man/man1/ledsim.1
	@set -e; for p in tetris ledsim; do \
		bin/$$p completion bash >$(SHARE)/bash-completion/completions/$$p; \
		bin/$$p completion zsh >$(SHARE)/zsh/site-functions/_$$p; \
		bin/$$p completion fish >$(SHARE)/fish/vendor_completions.d/$$p.fish; \
		bin/$$p completion powershell >$(SHARE)/powershell/completions/$$p.ps1; \
	done

# PREFIX=~/x reaches make with its tilde from some shells.
prefix = $(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(patsubst ~/%,/%,$(PREFIX)),$(PREFIX))

install: manuals ## Install into PREFIX: ~/.local, or /usr/local for root
	@umask 022 && mkdir -p '$(DESTDIR)$(prefix)/bin' $(foreach d,$(sort $(dir $(SHARED))),'$(DESTDIR)$(prefix)/share/$d')
	@install -m 755 bin/tetris bin/ledsim '$(DESTDIR)$(prefix)/bin/'
	@set -e; for f in $(SHARED); do install -m 644 $(SHARE)/$$f '$(DESTDIR)$(prefix)/share/'$$f; done
	@echo 'Installed tetris and ledsim in $(DESTDIR)$(prefix), with manual pages and completions.'
	@case ":$$PATH:" in *':$(prefix:/=)/bin:'*) ;; *) [ -n '$(DESTDIR)' ] || { \
		echo '$(prefix:/=)/bin is not on your PATH. Add this to your shell profile:'; \
		echo '  export PATH="$(prefix:/=)/bin:$$PATH"'; } ;; esac

uninstall: ## Remove what install put into PREFIX; scores stay
	@rm -f $(foreach f,bin/tetris bin/ledsim $(addprefix share/,$(SHARED)),'$(DESTDIR)$(prefix)/$f')
	@echo 'Removed tetris and ledsim from $(DESTDIR)$(prefix).'

dist: manuals $(NFPM) ## Build the archives, .deb packages and checksums into dist/
	@GO='$(GO)' LDFLAGS='$(LDFLAGS)' NFPM='$(CURDIR)/$(NFPM)' SHARE=$(SHARE) \
		SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH) .packaging/dist

$(NFPM):
	GOBIN='$(CURDIR)/$(@D)' $(GO) install github.com/goreleaser/nfpm/v2/cmd/nfpm@$(NFPM_VERSION)

clean: ## Remove what was built
	rm -rf bin dist
