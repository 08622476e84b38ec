name: Weekly edition

on:
  schedule:
    # Mondays, October to June. Sunday's play-by-play and officials appear by about 14:00 in New York, 19:00 UTC.
    - cron: "17 19,21 * 1-6,10-12 1" # these publish only if every feed answered
    - cron: "17 23 * 1-6,10-12 1" # the last try publishes what it has
  workflow_dispatch:

permissions:
  contents: write
  pages: write
  id-token: write

concurrency:
  group: weekly

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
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
      - id: pages
        uses: actions/configure-pages@v6
      - name: Tell pressrow where the site is served
        env:
          URL: ${{ steps.pages.outputs.base_url }}
        run: |
          echo "site: {url: \"$URL\"}" > params/pages.yml

      # A cache lasts only the seven days between runs, so the archive and the data each live on a branch.
      - name: Check out the archive and the data
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          for branch in site data; do
            if [ -n "$(git ls-remote origin "refs/heads/$branch")" ]; then
              git fetch --depth 1 origin "$branch"
              git worktree add -B "$branch" "$branch" FETCH_HEAD
            else
              git worktree add --orphan -b "$branch" "$branch"
            fi
          done

      # One failed feed need not cost the week: the build refuses stale games and flags missing reports.
      - name: Update the data
        id: data
        continue-on-error: true
        run: make data
      - name: Keep what arrived
        run: |
          git -C data add --all -- . ':!.pressrow.lock'
          if ! git -C data diff --cached --quiet; then
            git -C data commit --quiet -m "Update the data"
            git -C data push origin data
          fi

      - name: Build today's edition, and publish it if a game was just played or soon will be
        id: build
        env:
          DATA_OUTCOME: ${{ steps.data.outcome }}
          ANOTHER_TRY: ${{ startsWith(github.event.schedule, '17 19,21 ') }}
        run: |
          today=$(TZ=America/New_York date +%F)
          tables="build/$today/teams/tables"
          if [ ! -d "site/$today" ]; then
            if [ "$DATA_OUTCOME" != success ] && [ "$ANOTHER_TRY" = true ]; then
              echo "A feed failed, so the edition waits for the next try."
              exit
            fi
            make report DATA=data AS_OF="$today"
            if [ ! -f "$tables/movers.csv" ] && [ ! -f "$tables/week.csv" ]; then
              echo "No game in the week behind or the week ahead, so nothing is published."
              test "$DATA_OUTCOME" = success
              exit
            fi
            make publish AS_OF="$today"
            git -C site add --all -- . ':!.pressrow.lock'
            git -C site commit --quiet -m "Publish $today"
            git -C site push origin site
          fi
          echo "deploy=true" >> "$GITHUB_OUTPUT"

      - if: steps.build.outputs.deploy
        uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - if: steps.build.outputs.deploy
        id: deploy
        uses: actions/deploy-pages@v5

      - name: Fail the run if a feed failed
        if: steps.data.outcome == 'failure'
        run: exit 1
