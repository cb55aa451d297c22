name: Pages

# By hand, once Pages has been turned on for the repository with GitHub Actions as its source.
on: workflow_dispatch

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - run: npm --prefix tools/web run site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: tools/web/site
      - uses: actions/deploy-pages@v4
