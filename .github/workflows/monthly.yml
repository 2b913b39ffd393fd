name: Monthly

# This notices when a new release of a dependency breaks a lesson. It has a file of its own because GitHub
# disables a whole workflow that has a schedule once the repository has been idle for 60 days.
on:
  schedule:
    - cron: "17 5 1 * *"

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml
