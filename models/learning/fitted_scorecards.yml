models:
  - name: fitted_scorecards
    description: >
      One row per task, answerer and document, decided by method `crossexam`, with its reasons.
    config:
      materialized: versioned
      meta: {versions: decision_versions}
    data_tests:
      - crossexam.grain:
          arguments: {key: [task, answerer, document_id]}
