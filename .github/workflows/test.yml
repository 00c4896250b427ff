name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  CGO_ENABLED: "0"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - name: Install sigrok-cli, without which one test skips
        if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -qq --no-install-recommends sigrok-cli
      - run: go vet ./...
      # On Windows this plays the real tetris.exe through ConPTY.
      - run: go test ./...

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - run: go mod tidy -diff
      - run: make lint
