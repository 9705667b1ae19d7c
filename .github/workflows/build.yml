name: Build

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Test, check, build and try the app
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" .ci/run
      - name: Build and try the app
        if: runner.os != 'Linux'
        run: |
          python packaging/bootstrap.py package
          python packaging/smoke_test.py dist/tenzi-lab
      - name: Pack it, keeping links and permissions
        run: tar -czf "tenzi-lab-${{ runner.os }}.tar.gz" -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: tenzi-lab-${{ runner.os }}
          path: tenzi-lab-*.tar.gz
