# Publishes what `make site` builds on GitHub Pages. It runs only when someone asks for it under
# Actions, because the site includes Lingeling, whose licence forbids commercial use. Read
# browser/solver-licences/lingeling.txt first.
#
# NOT YET RUN: this has been checked with actionlint only. Before its first run, choose "GitHub
# Actions" as the source under the repository's Settings, Pages.
name: Pages

on:
  workflow_dispatch:

permissions:
  contents: read

# One at a time, and never cut off halfway.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
