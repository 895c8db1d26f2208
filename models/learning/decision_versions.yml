models:
  - name: decision_versions
    description: >
      One row per task and document: a hash of what decides its predictions. That is its own answers
      and label, and all that the task's classifiers learn from.
    data_tests:
      - crossexam.grain:
          arguments: {key: [version]}
