name: Test

on:
  pull_request:
  # Pages runs it on each push to main.
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm test
        env:
          QUORATE_CHROMIUM: /usr/bin/google-chrome
