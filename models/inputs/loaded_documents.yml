models:
  - name: loaded_documents
    description: >
      One row per task and document, as the user's source has it. This is the input contract.
    config:
      materialized: versioned
      meta: {versions: source_versions, per: task}
    data_tests:
      - crossexam.grain:
          arguments: {key: [task, document_id]}
