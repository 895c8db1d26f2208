models:
  - name: teaching
    description: >
      One row per task whose student answers, with the texts that it handed back to the answerer.
    data_tests:
      - crossexam.grain:
          arguments: {key: [task]}
