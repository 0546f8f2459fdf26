# Fails a pull request in which a design misses its goal, or promises less than it did. Copy this into
# .github/workflows/, and set the repository variables QUORATE_GIT_URL and QUORATE_COMMIT to the Quorate that you use.
# Where you have code scanning, set QUORATE_CODE_SCANNING to true.
name: Check cluster designs

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  # Code scanning shows a pull request only what its base lacks.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      # A pull request is checked out merged, so the commit before it is its base.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - name: Install Quorate
        env:
          SOURCE: git+${{ vars.QUORATE_GIT_URL }}#${{ vars.QUORATE_COMMIT }}
        run: |
          npm install --prefix "$RUNNER_TEMP/quorate" "$SOURCE"
          echo "$RUNNER_TEMP/quorate/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Check out the base
        if: github.event_name == 'pull_request' && !contains(github.event.pull_request.labels.*.name, 'weaker-on-purpose')
        run: |
          base="$RUNNER_TEMP/base"
          git worktree add --quiet --detach "$base" HEAD^1
          # A design that was moved is held against what it was.
          git diff -z --name-status --find-renames --diff-filter=R HEAD^1 HEAD |
            while IFS= read -rd '' _ && IFS= read -rd '' from && IFS= read -rd '' to; do
              mkdir -p "$(dirname "$base/$to")" && cp -R "$base/$from" "$base/$to"
            done
          echo "BASE=$base" >> "$GITHUB_ENV"
      - name: Check every design
        run: |
          mapfile -d '' designs < <(git ls-files -z '*.quorate.yaml')
          # One that was removed fails: it may have been moved and rewritten, or renamed out of this check.
          if [ -n "$BASE" ]; then
            mapfile -d '' -O "${#designs[@]}" designs < <(
              git diff -z --name-only --find-renames --diff-filter=D HEAD^1 HEAD -- '*.quorate.yaml')
          fi
          check() { quorate check "$@" ${BASE:+--against "$BASE"} -- "${designs[@]}"; }
          # The second run says the same, and decides.
          check --format sarif > "$RUNNER_TEMP/quorate.sarif" 2> /dev/null || true
          check --format github
      - name: Send the findings to code scanning
        if: ${{ !cancelled() && vars.QUORATE_CODE_SCANNING == 'true' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/quorate.sarif
          category: quorate
