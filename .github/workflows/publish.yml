name: Test and publish
on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # a test upgrades from the first release
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --global --add safe.directory "$PWD" && .ci/run
        env:
          HOME: /root # Firefox refuses a home folder that another user owns

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    permissions: {contents: read, pages: write, id-token: write}
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv run --no-dev meldbook build-web "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions: {contents: write}
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Attach the site
        run: |
          uv run --no-dev meldbook build-web "$RUNNER_TEMP/site"
          (cd "$RUNNER_TEMP/site" && zip -qr ../meldbook-site.zip .)
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload --clobber "$GITHUB_REF_NAME" "$RUNNER_TEMP/meldbook-site.zip"
      - name: Attach a signed APK
        env:
          FLET_CLI_NO_RICH_OUTPUT: 1
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
          FLET_ANDROID_SIGNING_KEY_STORE: ${{ runner.temp }}/key.jks
          FLET_ANDROID_SIGNING_KEY_STORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          FLET_ANDROID_SIGNING_KEY_ALIAS: meldbook
        run: |
          # Under a throwaway key, each update would mean uninstalling, which deletes the games.
          [ -n "$KEYSTORE" ] || { echo "::error::No keystore in the secrets: see docs/phones.md"; exit 1; }
          echo "$KEYSTORE" | base64 -d > "$FLET_ANDROID_SIGNING_KEY_STORE"
          uv run --no-dev --with flet-cli==1.0.5 flet build apk --yes --verbose \
            --build-number "$GITHUB_RUN_NUMBER" --build-version "${GITHUB_REF_NAME#v}"
          gh release upload --clobber "$GITHUB_REF_NAME" build/apk/*.apk
