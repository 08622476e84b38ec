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
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/pressrow/tools
            ~/.cache/uv
          key: tools-${{ hashFiles('src/pressrow/locks/*', 'stan/*', 'requirements/*') }}
      - run: .ci/run
