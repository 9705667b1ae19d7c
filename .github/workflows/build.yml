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
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Test, build and try the app
        if: runner.os != 'Linux'
        run: |
          python packaging/bootstrap.py test
          python packaging/bootstrap.py package
          python packaging/smoke_test.py dist/tenzi-lab
      - uses: actions/upload-artifact@v4
        with:
          name: tenzi-lab-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*-setup.exe
            dist/*.dmg
