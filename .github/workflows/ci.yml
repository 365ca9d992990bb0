name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: swift:6.3
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run

  optimised:
    runs-on: ubuntu-latest
    container: swift:6.3
    steps:
      - uses: actions/checkout@v4
      - run: swift test -c release

  oldest-compiler:
    runs-on: ubuntu-latest
    container: swift:6.0
    steps:
      - uses: actions/checkout@v4
      - run: swift test -Xlinker --allow-shlib-undefined

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: swift test

  ios-simulator:
    runs-on: macos-15
    strategy:
      matrix:
        scheme: [SmartCompat, SmartMacros]
    steps:
      - uses: actions/checkout@v4
      - run: xcodebuild build -scheme ${{ matrix.scheme }} -destination 'generic/platform=iOS Simulator' -skipMacroValidation
