models:
  - name: document_versions
    description: >
      One row per task and document: its corrected label, the side of the split that was given for
      it or for its unit, and a hash of all that.
    data_tests:
      - crossexam.grain:
          arguments: {key: [version]}
