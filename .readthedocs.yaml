# One project holds all three languages, so make builds it and not the host's own Sphinx step.
version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.11"
  apt_packages:
    - libpango-1.0-0
    - libpangoft2-1.0-0
    - libharfbuzz-subset0
  jobs:
    build:
      html:
        # With CI=true the build fails, where it would otherwise leave out the explorer's Python.
        - CI=true KANHU_BASE_URL="$READTHEDOCS_CANONICAL_URL" make epub pdf
        - mkdir -p "$READTHEDOCS_OUTPUT/html"
        - cp -R _build/html/. "$READTHEDOCS_OUTPUT/html"
