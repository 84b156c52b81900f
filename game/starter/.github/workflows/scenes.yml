# Runs the scenes at each push, and keeps a report of those that fail.
# It builds pixelstep from subprojects/pixelstep, a git submodule, or subprojects/pixelstep.wrap.
# Add one of them first.
name: Scenes

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true

      - name: Install the libraries
        run: >-
          sudo apt-get update && sudo apt-get install -y --no-install-recommends
          gcc libc6-dev meson ninja-build pkg-config libsdl2-dev libsdl2-image-dev
          libsdl2-mixer-dev libexpat1-dev libjansson-dev zlib1g-dev libzstd-dev libfreetype-dev
          libpng-dev libpcre2-dev libgif-dev

      - name: Build
        run: meson setup build && meson compile -C build

      - name: Test
        run: build/game test scenes --strict --check --report build/report --junit build/report/junit.xml

      - name: Keep the report
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: report
          path: build/report
