name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/pressrow/tools
            ~/.cache/uv
          key: tools-${{ matrix.python }}-${{ hashFiles('src/pressrow/locks/*', 'stan/*', 'requirements/*') }}
      - run: .ci/run
