models:
  - name: wanted_versions
    description: >
      One row per task and document: a hash of what decides which answers it needs.
    data_tests:
      - crossexam.grain:
          arguments: {key: [version]}
