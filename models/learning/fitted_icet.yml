models:
  - name: fitted_icet
    description: >
      One row per task, answerer, classifier family and document, for method `icet`.
    config:
      materialized: versioned
      meta: {versions: decision_versions}
    data_tests:
      - crossexam.grain:
          arguments: {key: [task, answerer, family, document_id]}
