# A tag such as v0.1.0 publishes every package to npm, the aggregator to the MCP registry, and the root tarball
# as a GitHub release. It needs the secret NPM_TOKEN, with the right to publish in the @homelab scope.
name: Release

on:
  push:
    tags: ["v*"]

jobs:
  release:
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false

      - name: Check the tag against the version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - run: npm test && npm run lint && npm run typecheck

      # npm's provenance needs the repository in each manifest; the MCP registry needs its owner in the server's name.
      - name: Name this repository
        run: |
          url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          name="io.github.$GITHUB_REPOSITORY_OWNER/homelab-mcp"
          for dir in apps/* packages/*; do
            (cd "$dir" && npm pkg set repository.type=git "repository.url=git+$url.git" "repository.directory=$dir")
          done
          (cd apps/homelab && npm pkg set "mcpName=$name")
          jq --arg name "$name" --arg url "$url" '.name = $name | .repository = {url: $url, source: "github"}' \
            server.json >"$RUNNER_TEMP/server.json"

      - name: Pack
        run: |
          npm run pack:all "$RUNNER_TEMP/packages"
          npm pack --pack-destination "$RUNNER_TEMP"

      # Versions that are there already are skipped, so that a release that broke off can be run again.
      - name: Publish to npm
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NODE_AUTH_TOKEN"
          for tarball in "$RUNNER_TEMP"/packages/*.tgz; do
            package=$(tar -xzOf "$tarball" package/package.json | jq -r '.name + "@" + .version')
            npm view "$package" version >/dev/null 2>&1 || npm publish "$tarball" --provenance
          done

      - name: Publish to the MCP registry
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download --repo modelcontextprotocol/registry --pattern mcp-publisher_linux_amd64.tar.gz --output - |
            tar -xz mcp-publisher
          ./mcp-publisher login github-oidc
          ./mcp-publisher publish

      - name: Attach the root tarball to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" "$RUNNER_TEMP"/homelab-mcp-*.tgz --notes-file CHANGELOG.md
