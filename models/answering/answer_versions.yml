models:
  - name: answer_versions
    description: >
      One row per task and document: a hash of what decides its answers.
    data_tests:
      - crossexam.grain:
          arguments: {key: [version]}
