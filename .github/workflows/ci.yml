name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Everything, with Elasticsearch 7 in a container
            options: -Dcardea.elasticsearch=container
          - name: Elasticsearch 8
            options: -pl index-elasticsearch -am -Pelasticsearch8 -Dcardea.elasticsearch=zip
          - name: OpenSearch 2
            options: -pl index-elasticsearch -am -Popensearch -Dopensearch.home=/tmp/opensearch/libexec/opensearch
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - if: contains(matrix.options, '-Popensearch')
        uses: mamba-org/setup-micromamba@v2
      - if: contains(matrix.options, '-Popensearch')
        shell: bash -el {0}
        run: micromamba create -y -p /tmp/opensearch -c conda-forge --no-deps opensearch=2.19
      - run: mvn --batch-mode --no-transfer-progress verify ${{ matrix.options }}
