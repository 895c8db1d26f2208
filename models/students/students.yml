models:
  - name: students
    description: >
      One row per task whose student answers: how much it read, and how it did on held-out texts.
    config:
      contract: {enforced: true}
      meta: {publish: true}
    columns:
      - {name: task, data_type: varchar}
      - {name: answerer, data_type: varchar}
      - {name: student_id, data_type: varchar}
      - name: texts_checked
        data_type: bigint
        description: Random texts that both answered, and that the student's answer was not fitted to
      - {name: texts_read, data_type: bigint}
      - {name: texts_handed_back, data_type: bigint}
      - {name: wanted, data_type: double}
      - name: agreement
        data_type: double
        description: The share of checked decisions that are the same, after handing back
      - name: agreement_alone
        data_type: double
        description: The same, had nothing been handed back
      - name: answer_agreement
        data_type: double
        description: The share of the student's checked answers that are the answerer's
