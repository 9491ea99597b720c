name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default 1.95
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/shaderscope
            ~/.cargo/registry
            target
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
          restore-keys: ${{ runner.os }}-
      - name: Install wasm-opt
        run: npm install --global binaryen@121
      - name: Lint, test and build the site
        run: CHROMIUM=$(command -v google-chrome) bash .ci/run
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  publish:
    needs: test
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
