name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python scripts/run.py ruff check
      - run: python scripts/run.py ruff format --check
      - run: python scripts/run.py mypy
      - run: python scripts/run.py lint-imports --no-logo
      - run: npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings

  test:
    runs-on: ubuntu-latest
    # Debian has the browsers as plain packages, where Ubuntu has only snaps.
    container: python:${{ matrix.python }}-bookworm
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14"]
    steps:
      - uses: actions/checkout@v5
      - name: Install the programs that the tests use
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends cadical chromium firefox-esr fonts-dejavu-core sgt-puzzles
      - run: python scripts/run.py pytest
      - run: python scripts/run.py pytest -m slow
