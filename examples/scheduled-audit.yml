# A GitHub Actions workflow: copy it to .github/workflows/, and examples/rules.yaml to audit/rules.yaml.
# Set the variables EPICENE_SOURCE (what pip installs: a git+https URL or a wheel), MODEL and BASE_URL,
# and the secret MODEL_KEY.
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
      - name: Run the study
        env:
          MODEL: ${{ vars.MODEL }}
          OPENAI_BASE_URL: ${{ vars.BASE_URL }}
          OPENAI_API_KEY: ${{ secrets.MODEL_KEY }}
        run: epicene run pronouns-consistency --model "openai:$MODEL" --estimate --samples 1 --out run
      - name: Apply the rules
        run: epicene check run --rules audit/rules.yaml --junit run/junit.xml --markdown run/summary.md
      - name: Show the summary
        if: always()
        run: cat run/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: audit
          path: run
