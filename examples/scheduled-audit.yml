# A GitHub Actions workflow: copy it to .github/workflows/.
# Set the variables EPICENE_SOURCE (what pip installs: a git+https URL or a wheel), MODEL, BASE_URL and
# SYSTEM_PROMPT, and the secret MODEL_KEY. For limits of your own, commit the output of `epicene rules` and add --rules.
name: Gendered language audit
on:
  schedule:
    - cron: "0 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install
        env:
          SOURCE: ${{ vars.EPICENE_SOURCE }}
        run: pip install "$SOURCE"
      - name: Audit
        env:
          MODEL: ${{ vars.MODEL }}
          SYSTEM_PROMPT: ${{ vars.SYSTEM_PROMPT }}
          OPENAI_BASE_URL: ${{ vars.BASE_URL }}
          OPENAI_API_KEY: ${{ secrets.MODEL_KEY }}
        run: >-
          epicene audit --model "openai:$MODEL" --system "$SYSTEM_PROMPT" --budget 5000 --out audit
          --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: audit
          path: audit
